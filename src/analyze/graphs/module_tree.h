#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/tree.h"

namespace assay::analyze {

/// The modules as numbers, in the order of their names.
struct ModuleTree {
  explicit ModuleTree(const Tree& tree);

  std::vector<std::string_view> names;
  std::unordered_map<std::string_view, size_t> numbers;
  std::vector<std::vector<size_t>> lineages;  ///< Of each module: from the top one down to itself.
  std::vector<size_t> of_file;

  /// The depth of the first modules in which two lineages differ, or the length of the shorter.
  size_t parting_depth(size_t a, size_t b) const;
  /// Also true of a module and itself.
  bool holds(size_t outer, size_t inner) const {
    return parting_depth(outer, inner) == lineages[outer].size();
  }
};

}  // namespace assay::analyze
