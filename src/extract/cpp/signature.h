#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "extract/cpp/reading.h"

namespace assay::extract {

/// What follows a function's parameters.
struct FunctionTail {
  uint32_t flags = 0;
  size_t body = 0;  ///< The opening brace; zero if there is none.
  size_t end = 0;   ///< One past the body and its handlers, or else at the semicolon or comma.
  bool has_initializers = false;
};

/// Which unknown words may stand between the parameters and the body.
enum class TailWords : uint8_t { kNone, kMacros, kAny };

/// Nothing if the tokens from `at` cannot end a function's declaration.
std::optional<FunctionTail> read_function_tail(const Reading& tokens, size_t at, TailWords words);
/// The tail of `f(a, b) int a; char* b; {`, where `open` is the parenthesis.
std::optional<FunctionTail> read_old_c_tail(const Reading& tokens, size_t open);

/// In these three, `open` is the parenthesis. An unnamed parameter's name is empty.
std::vector<std::string> parameter_names(const Reading& tokens, size_t open);
/// Whether the list is empty or has something that only a parameter could be.
bool surely_declares_parameters(const Reading& tokens, size_t open);
/// Whether the list has something that only an expression could be.
bool surely_passes_arguments(const Reading& tokens, size_t open);

/// The pointer sign in `(*name)`, `(CALL *name)` or `(Class::*name)`; zero in anything else.
size_t pointer_in_declarator(const Reading& tokens, size_t open);
/// Where the name stands, or would stand, after that sign.
size_t name_after_pointer(const Reading& tokens, size_t pointer);

}  // namespace assay::extract
