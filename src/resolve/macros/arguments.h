#pragma once

// Reading the calls that expansion leaves.

#include <string>
#include <vector>

#include "resolve/macros/expander.h"

namespace assay::resolve {

bool is_word(const MacroToken& token);
bool is_literal(const MacroToken& token);
bool opens_at(TokenSpan tokens, size_t at, std::string_view bracket);

/// What stands between the (, { or < at `open` and its partner, or up to the end if it has none.
TokenSpan inside(TokenSpan tokens, size_t open);
/// Splits at the commas outside all brackets, template brackets too. Empty arguments are kept.
std::vector<TokenSpan> split_call(TokenSpan tokens);
/// The tokens as text, spaced the same however the source was formatted.
std::string spelling(TokenSpan tokens);
/// The content of the first string literal and those that adjoin it; empty if there is none.
std::string first_literal(TokenSpan tokens);
/// Whether it is spelt as an element type: float, int64_t, half, ns::complex<double> and the like.
bool is_scalar_type(std::string_view name);

/// A use of a registering macro.
struct MacroCall {
  std::string_view macro;
  std::vector<TokenSpan> arguments;
  TokenSpan whole;  ///< The arguments and the chained calls.
  TokenSpan block;  ///< What stands in braces right after it.
  size_t end = 0;   ///< One past `whole`.
};

/// The token at `at` is the macro's name, and a parenthesis follows it.
MacroCall read_call(TokenSpan tokens, size_t at);

}  // namespace assay::resolve
