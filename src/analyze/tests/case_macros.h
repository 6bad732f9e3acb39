#pragma once

#include <string_view>
#include <vector>

#include "analyze/tests/bodies.h"
#include "model/cpp_tests.h"

namespace assay::analyze::tests {

/// A use of the project's macro that leads to a known framework's.
struct Expansion {
  int line = 0;
  std::string_view wrapper;
  std::vector<MacroBody> heads;  ///< The tests that it expands to; never none.
  bool ends_in_head = false;     ///< The last one's body is what follows the use.
};

/// Knows the project's own macros that start or hold tests.
class CaseMacros {
 public:
  explicit CaseMacros(const Linker& linker);

  /// By line.
  std::vector<Expansion> expand_wrappers(FileId file) const;
  /// Whether a macro of no known framework makes a test of the body that it heads.
  bool is_own_case(std::string_view name) const;

 private:
  const Linker& linker_;
  resolve::NameSet known_;
  resolve::NameSet leading_;  ///< These, and the macros that lead to them.
};

}  // namespace assay::analyze::tests
