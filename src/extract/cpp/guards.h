#pragma once

#include <cstdint>
#include <string>

#include "extract/cpp/tokens.h"

namespace assay::extract {

/// A directive's part in an #if group.
enum class Conditional : uint8_t { kNone, kOpens, kContinues, kCloses };
Conditional conditional_of(const Directive& directive);

/// A condition and its negation. Empty text is true, and "0" is false.
struct Condition {
  std::string holds;
  std::string fails;
};
/// What an #if, #elif or #else tests by itself.
Condition condition_of(const Directive& directive);

/// Finds the include guards, then gives each token and directive the condition in force.
/// An #else or #endif with no #if is ignored. Throws Error if the conditions are too large.
void assign_guards(TokenizedFile& file);

}  // namespace assay::extract
