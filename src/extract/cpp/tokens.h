#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "extract/cpp/brackets.h"
#include "model/language.h"
#include "model/token.h"

namespace assay::extract {

using assay::spell;
using assay::Token;
using assay::TokenKind;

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
  Language language = Language::kCpp;
};

/// Lexes with libclang. One call has a fixed cost, so pass many sources. Safe on any thread.
std::vector<TokenizedFile> tokenize(std::span<const std::string_view> sources);
/// Hands over each file with its position as soon as it is lexed, while it is in the CPU's cache.
void tokenize(std::span<const std::string_view> sources,
              const std::function<void(size_t, TokenizedFile&)>& take);

/// Splits at the commas outside (), [] and {}.
std::vector<std::span<const Token>> split_arguments(std::span<const Token> tokens);

}  // namespace assay::extract
