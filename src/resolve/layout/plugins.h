#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "resolve/layout/steps.h"

namespace assay::resolve {

/// Finds the project's own code in folders such as vendor/, where some projects keep their plugins
/// for vendors' products. A project depends on a copy, and a plugin depends on the project.
class Plugins {
 public:
  /// `copies` has, by file, the child of such a folder that holds it, or "". `own_holders` are
  /// those of the project's licence.
  Plugins(const Tree& tree, const SureIncludes& includes,
          const std::vector<std::string_view>& copies, const StringSet& own_holders);

  /// What remains of a file's copy once the plugins are set apart; "" if the file is own code.
  std::string_view copy_around(const File& file, std::string_view copy) const;

 private:
  std::set<std::string_view> folders_;            ///< Those whose own files are a plugin.
  std::set<std::string_view> around_;             ///< Those, and the folders above them.
  std::set<std::string_view> shelves_of_copies_;  ///< With a child that has C++ and no plugin.
};

}  // namespace assay::resolve
