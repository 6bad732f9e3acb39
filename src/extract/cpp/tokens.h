#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extract/cpp/brackets.h"

namespace assay::extract {

enum class TokenKind : uint8_t {
  kIdentifier,
  kKeyword,
  kNumber,
  kString,
  kCharacter,
  kPunctuation
};

/// Its text points into the source, which must outlive it.
struct Token {
  std::string_view text;
  int line = 0;
  uint32_t guard = 0;  ///< Into TokenizedFile::guards.
  TokenKind kind = TokenKind::kPunctuation;
  bool is_disabled = false;  ///< Inside #if 0.

  bool is(std::string_view spelling) const { return text == spelling; }
  bool is_word() const { return kind == TokenKind::kIdentifier || kind == TokenKind::kKeyword; }
  /// The character of a one-character operator or bracket, else zero.
  char sign() const { return kind == TokenKind::kPunctuation && text.size() == 1 ? text[0] : '\0'; }
  /// Whether `next`, of the same source, follows with no white space or comment between.
  bool touches(const Token& next) const { return text.data() + text.size() == next.text.data(); }
};

struct Comment {
  std::string_view text;  ///< With its markers; each // line is a comment of its own.
  int line = 0;
  int end_line = 0;
  uint32_t next_token = 0;   ///< The position in `code` of the token that follows.
  bool is_trailing = false;  ///< Code stands before it on its line.
};

struct Directive {
  std::string_view name;  ///< "include", "define", "ifdef", ...
  std::vector<Token> operands;
  int line = 0;
  int end_line = 0;
  uint32_t next_token = 0;
  uint32_t guard = 0;  ///< In force around the directive.
  bool is_include_guard = false;
};

/// A file's tokens from every #if branch, with comments and directives set apart.
struct TokenizedFile {
  std::string_view source;
  std::vector<Token> code;
  std::vector<Comment> comments;
  std::vector<Directive> directives;
  std::vector<std::string> guards;  ///< The first is empty: no condition.
  std::string problem;              ///< Why the tokens are incomplete, if they are.
};

/// Lexes with libclang. One call has a fixed cost, so pass many sources. Safe on any thread.
std::vector<TokenizedFile> tokenize(std::span<const std::string_view> sources);

/// Splits at the commas outside (), [] and {}.
std::vector<std::span<const Token>> split_arguments(std::span<const Token> tokens);
/// The tokens as text, spaced the same however the source was formatted.
std::string spell(std::span<const Token> tokens);

}  // namespace assay::extract
