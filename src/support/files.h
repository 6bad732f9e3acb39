#pragma once

#include <string>
#include <string_view>

namespace assay {

/// Both throw Error with the path and the system's reason.
std::string read_file(const std::string& path);
void write_file(const std::string& path, std::string_view content);

}  // namespace assay
