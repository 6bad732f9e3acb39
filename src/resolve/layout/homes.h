#pragma once

#include <string>
#include <string_view>

#include "model/tree.h"

namespace assay::resolve {

/// Puts public headers with their sources: net/include/lib/io/ goes with net/src/lib/io/ or
/// net/src/io/. A home need not exist: headers with no sources get a place among the others.
class Homes {
 public:
  explicit Homes(const Tree& tree);

  /// Of a folder that holds a file.
  const std::string& of(std::string_view folder) const { return homes_.find(folder)->second; }

 private:
  std::string find_home(std::string_view folder) const;
  std::string_view without_wrappers(std::string_view include, std::string_view folder) const;

  StringSet with_units_;  ///< The folders with a translation unit in or below them.
  /// For each folder with code in or below it, the one entry that holds it all, or "".
  StringMap<std::string_view> only_child_;
  StringMap<std::string> homes_;
};

}  // namespace assay::resolve
