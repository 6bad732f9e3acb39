#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/tree.h"

namespace assay::resolve {

/// What the build files, as they are written, compile into libraries. Evaluating them needs the
/// roles, so this is known first and is less complete: a file in no known target is in its
/// folder's.
struct Libraries {
  /// The folders that hold all the sources of some library, each with one such library's name.
  StringMap<std::string> folders;
  /// By FileId: the same number for the files of one library's folder, with its public headers.
  /// A program has a number of its own.
  std::vector<uint32_t> by_folder;
  /// As `by_folder`, but one folder's several targets differ too.
  std::vector<uint32_t> by_target;
};

Libraries find_libraries(const Tree& tree);

/// Whether the file defines `main`.
bool is_program_entry(const File& file);

}  // namespace assay::resolve
