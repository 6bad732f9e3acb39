#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/string_map.h"

namespace assay::link {

/// What later passes need to know of the build.
struct BuildFacts {
  /// Folders of the tree that the build puts on an include path.
  std::vector<std::string> include_folders;
  /// Files that the build will write, as paths from the root of the source or of the build tree.
  StringSet generated_paths;

  /// Whether the build will write a file with this path, or whose path ends with it.
  bool generates(std::string_view path) const { return generated_paths.contains(path); }
};

}  // namespace assay::link
