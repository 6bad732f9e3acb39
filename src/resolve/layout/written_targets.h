#pragma once

#include <string>
#include <vector>

#include "model/tree.h"

namespace assay::resolve {

/// A call of CMake's add_library, or of a function of the project that leads to one.
struct WrittenTarget {
  std::string name;
  std::string folder;           ///< The deepest that holds all of its sources.
  std::vector<FileId> sources;  ///< Those that its own file lists by name.
};

std::vector<WrittenTarget> find_written_targets(const Tree& tree);

}  // namespace assay::resolve
