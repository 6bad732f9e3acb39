#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay::report {

/// Each line's `primaryLocationLineHash`, by which GitHub's code scanning knows an alert again. It
/// covers the 100 UTF-16 units from the line's start that are no space or tab.
std::vector<std::string> github_line_hashes(std::string_view text);

}  // namespace assay::report
