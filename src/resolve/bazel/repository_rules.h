#pragma once

#include <string>
#include <vector>

#include "resolve/bazel/values.h"
#include "resolve/build/folder_index.h"

namespace assay::resolve::bazel {

/// A call that fetches a repository or a file, or that names or overrides a module.
struct RepositoryRule {
  FileId file = 0;
  int line = 0;  ///< Of the call that spells out its name.
  std::string rule;
  Value attributes;
};

std::vector<RepositoryRule> find_repository_rules(const FolderIndex& folders);

}  // namespace assay::resolve::bazel
