#pragma once

#include <span>
#include <string_view>
#include <unordered_set>

#include "extract/cpp/tokens.h"
#include "extract/tests/use_recorder.h"

namespace assay::extract {

/// The functions and classes that a file declares.
using DeclaredNames = std::unordered_set<std::string_view>;

/// Records what a stretch of C++ calls, names and passes.
void record_cpp_uses(std::span<const Token> tokens, int owner, const DeclaredNames& declared,
                     UseRecorder& recorder);

}  // namespace assay::extract
