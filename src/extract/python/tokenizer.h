#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/text.h"

namespace assay::extract::python {

/// Of brackets, of blocks and of f-strings. CPython's own limits are 200, 100 and 150.
constexpr size_t kMostNesting = 200;

struct Token {
  /// A name is dotted as far as the source is, as in `a.b`; after `f()` it is `.b`.
  enum class Kind : uint8_t { kName, kNumber, kString, kOpen, kClose, kOperator };

  std::string_view text;  ///< A string's has no prefix or quotes.
  int line = 0;
  uint32_t length = 1;  ///< In tokens; an opening bracket's runs through its closing one.
  Kind kind = Kind::kOperator;

  [[gnu::always_inline]] bool is(std::string_view spelling) const {
    return is_same(text, spelling) && kind != Kind::kString;
  }
  bool is(char sign) const { return is(std::string_view(&sign, 1)); }
};

using Tokens = std::span<const Token>;

struct LogicalLine {
  uint32_t first = 0;
  uint32_t size = 0;
  int indent = 0;
  int end_line = 0;
};

struct Comment {
  std::string_view text;
  int line = 0;
};

struct TokenizedModule {
  std::vector<Comment> comments;
  std::vector<Token> tokens;
  std::vector<LogicalLine> lines;  ///< Those with code.
  std::string problem;             ///< The first unclosed string or bracket.
};

/// Reads Python 2 and 3. Throws Error past kMostNesting.
TokenizedModule tokenize_module(std::string_view source);

/// The position of the first `spelling` outside brackets, or tokens.size().
size_t find_outside_brackets(Tokens tokens, std::string_view spelling);
/// Splits at each `separator` outside brackets, and drops empty parts.
std::vector<Tokens> split_at(Tokens tokens, std::string_view separator);
/// What lies between the bracket at `open` and its partner.
Tokens inside(Tokens tokens, size_t open);

}  // namespace assay::extract::python
