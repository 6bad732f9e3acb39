#pragma once

#include <string>
#include <vector>

#include "model/uses.h"

namespace assay {

/// A body whose head is a macro use, such as TEST(Suite, Name). Profiles say which are tests.
struct MacroBody {
  int symbol = 0;  ///< Into CppStructure::symbols.
  std::string macro;
  std::vector<std::string> arguments;  ///< String literals have no quotes.
  bool is_disabled = false;            ///< Inside #if 0.

  void serialize(auto& archive) { archive(symbol, macro, arguments, is_disabled); }
};

/// What a C-family file does, if it may hold tests or their helpers; otherwise empty.
struct CppTests {
  std::vector<MacroBody> bodies;
  Uses uses;  ///< Owned by the symbols of CppStructure. Names are not qualified.

  void serialize(auto& archive) { archive(bodies, uses); }
};

}  // namespace assay
