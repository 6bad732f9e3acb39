#pragma once

#include <span>

#include "extract/cpp/tokens.h"
#include "extract/tests/use_recorder.h"

namespace assay::extract {

/// Records what a stretch of C++ calls, names and passes.
void record_cpp_uses(std::span<const Token> tokens, int owner, UseRecorder& recorder);

}  // namespace assay::extract
