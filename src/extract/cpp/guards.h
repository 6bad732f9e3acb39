#pragma once

#include <cstdint>

#include "extract/cpp/tokens.h"

namespace assay::extract {

/// A directive's part in an #if group.
enum class Conditional : uint8_t { kNone, kOpens, kContinues, kCloses };
Conditional conditional_of(const Directive& directive);

/// Finds the include guards, then gives each token and directive the condition in force.
/// An #else or #endif with no #if is ignored.
void assign_guards(TokenizedFile& file);

}  // namespace assay::extract
