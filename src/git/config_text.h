#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace assay::git {

/// The keys and values of a text in the syntax of git config, in order. It follows no [include].
/// Throws Error with libgit2's reason for a text that git would refuse.
std::vector<std::pair<std::string, std::string>> parse_config_text(std::string_view text);

}  // namespace assay::git
