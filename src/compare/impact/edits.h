#pragma once

#include <string>
#include <utility>
#include <vector>

#include "compare/impact/impact.h"
#include "compare/sides.h"

namespace assay::compare {

/// One changed file.
struct Edit {
  std::string path;       ///< In HEAD, unless it is deleted.
  std::string base_path;  ///< Empty if it is new.
  std::string role;
  bool is_code = false;  ///< C-family or Python.
  bool is_deleted = false;
  std::vector<int> lines;  ///< Those of HEAD that are new, or follow a deletion. Sorted.
  std::vector<ChangedSymbol> symbols;
  bool only_comments = false;  ///< Whether nothing changed but blank lines and comments.
};

std::vector<Edit> find_edits(const Sides& sides);

}  // namespace assay::compare
