#pragma once

#include <string>
#include <vector>

#include "model/uses.h"

namespace assay {

/// A body whose head is a macro use, such as TEST(Suite, Name). Profiles say which are tests.
struct MacroBody {
  int line = 0;
  int end_line = 0;
  std::string macro;
  std::vector<std::string> arguments;  ///< String literals have no quotes.
  std::string suite;                   ///< The name that a TEST_SUITE macro around it gives.
  uint32_t guard = 0;                  ///< Into CppStructure::guards.
  bool is_disabled = false;            ///< Inside #if 0.
  bool is_empty = false;
  bool returns_first = false;  ///< A bare `return` comes before its other statements.
  bool only_runs = false;      ///< It says that it only has to compile or to finish.
  bool has_branches = false;   ///< It holds a directive, so a build may see another body.

  void serialize(auto& archive) {
    archive(line, end_line, macro, arguments, suite, guard, is_disabled, is_empty, returns_first,
            only_runs, has_branches);
  }
};

/// What a C-family file does, if it may hold tests or their helpers; otherwise empty.
struct CppTests {
  std::vector<MacroBody> bodies;
  /// The owners are the symbols of CppStructure and, counting on from those, the bodies. Names are
  /// not qualified; a member of an object other than `this` is ".name".
  Uses uses;

  void serialize(auto& archive) { archive(bodies, uses); }
};

}  // namespace assay
