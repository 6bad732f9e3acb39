#pragma once

#include <optional>
#include <string>
#include <vector>

#include "git/objects.h"
#include "support/string_map.h"

namespace assay::git {

/// A path whose content differs between two trees. A change of mode alone is none.
struct TreeChange {
  std::string path;
  ObjectId before;  ///< No object if the path was added.
  ObjectId after;   ///< No object if it was deleted.
  bool is_gitlink = false;
};

/// Nothing if a tree is missing, damaged or past the limits of a commit's size. `before` may be no
/// object. With `folders`, only those are entered; each ends in '/'.
std::optional<std::vector<TreeChange>> diff_trees(ObjectReader& reader, const ObjectId& before,
                                                  const ObjectId& after,
                                                  const StringSet* folders = nullptr);

}  // namespace assay::git
