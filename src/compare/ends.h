#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scan/scanner.h"

namespace assay::compare {

/// The two states of the code that a command sets side by side.
struct Ends {
  scan::Target base;
  scan::Target head;
  std::string base_label;
};

/// `names` is BASE HEAD, BASE..HEAD or BASE...HEAD; HEAD may be left out, and with `worktree` BASE.
Ends read_ends(const git::Repository& repository, std::vector<std::string> names, bool worktree);

/// Throws Error, naming the side, if the clone lacks some of its files.
store::Database scan_whole(scan::Scanner& scanner, const scan::Target& target,
                           const scan::UserPolicy& policy, std::string_view side);

}  // namespace assay::compare
