#pragma once

#include <string>
#include <vector>

namespace assay::resolve::precise {

struct DatabaseEntry {
  std::string directory;  ///< Absolute.
  std::string file;
  /// From the compiler on, with response files expanded and the flags that its name implies.
  std::vector<std::string> words;
};

/// A JSON compilation database as libclang reads it. Throws Error if it is missing or malformed.
std::vector<DatabaseEntry> read_database(const std::string& path);

}  // namespace assay::resolve::precise
