#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/effect.h"

namespace assay {

/// A switch over named constants.
struct NamedSwitch {
  struct Arm {
    std::string label;  ///< With its innermost qualifier, as in `Kind::kRelu`.
    int line = 0;
    uint32_t guard = 0;  ///< Into CppStructure::guards.
    Effect effect;

    void serialize(auto& archive) { archive(label, line, guard, effect); }
  };

  int line = 0;
  int function = 0;  ///< Into CppStructure::symbols, as are all symbols below.
  std::vector<Arm> arms;
  /// Of its default; where that does nothing, of the statement after the switch.
  Effect otherwise;

  void serialize(auto& archive) { archive(line, function, arms, otherwise); }
};

/// A call that may put something into a registry under a key.
struct KeyedCall {
  int line = 0;
  uint32_t guard = 0;
  int function = -1;
  std::string receiver;  ///< The registry, object or class that it is called on.
  std::string tokens;    ///< PackedTokens: the callee, its arguments and any chained calls.

  void serialize(auto& archive) { archive(line, guard, function, receiver, tokens); }
};

/// A function that does no work, or hands it to a macro or to a function of a like name.
struct ShortBody {
  int symbol = 0;
  Effect effect;

  void serialize(auto& archive) { archive(symbol, effect); }
};

/// How a C-family file binds names to code without macros. Short bodies are sorted by symbol.
struct DispatchFacts {
  std::vector<NamedSwitch> switches;
  std::vector<KeyedCall> calls;
  std::vector<ShortBody> short_bodies;

  void serialize(auto& archive) { archive(switches, calls, short_bodies); }
};

}  // namespace assay
