#pragma once

#include <span>
#include <string_view>

#include "extract/cpp/tokens.h"
#include "extract/tests/use_recorder.h"

namespace assay::extract {

/// Records what a stretch of C++ calls, names and passes.
void record_cpp_uses(std::span<const Token> tokens, int owner, UseRecorder& recorder);

/// What is between the quotes of a string literal.
std::string_view without_quotes(std::string_view literal);

}  // namespace assay::extract
