#pragma once

#include <span>

#include "extract/cpp/tokens.h"
#include "extract/tests/use_recorder.h"

namespace assay::extract {

/// Records how a body reports a failure without an assertion: by what it returns, by its exit
/// status, or in a variable.
void record_failures(std::span<const Token> tokens, int owner, UseRecorder& recorder);

}  // namespace assay::extract
