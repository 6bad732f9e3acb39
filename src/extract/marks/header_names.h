#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay::extract {

/// Adds each "name.h" of a text, without its folder, whatever stands around it.
void add_header_names(std::string_view text, std::vector<std::string>& names);

}  // namespace assay::extract
