#pragma once

#include <optional>
#include <string>

#include "git/repository.h"

namespace assay::scan {

/// What a PATH names, and where its index is.
struct Location {
  std::optional<git::Repository> repository;  ///< Nothing for a plain folder.
  std::string root;       ///< Absolute: the work tree, the bare repository or the plain folder.
  std::string subfolder;  ///< From the root.
  std::string name;
  std::string index_path;
};

/// `database` may be empty, for a file of this repository under the user's data folder. A folder
/// of which the enclosing repository has no file at HEAD is a plain folder, unless `needs_git`.
Location locate(const std::string& path, const std::string& database, bool needs_git = false);

}  // namespace assay::scan
