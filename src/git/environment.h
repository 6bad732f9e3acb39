#pragma once

// What git takes from its environment, where libgit2 does not.

#include <optional>
#include <string>

namespace assay::git {

/// A repository that GIT_DIR names. Both paths are absolute.
struct NamedRepository {
  std::string git_folder;
  std::string work_tree;  ///< GIT_WORK_TREE; empty if that is not set.
};

std::optional<NamedRepository> repository_from_environment();

/// Whether `safe.directory` trusts the repository at this absolute root, in the system's or the
/// user's settings, in GIT_CONFIG_COUNT's pairs or after `git -c`.
bool is_safe_directory(const std::string& root);

}  // namespace assay::git
