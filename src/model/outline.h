#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/token.h"

namespace assay {

using Tokens = std::span<const Token>;
/// An Outline in one string, at a fifth of its size.
using PackedOutline = std::string;

/// The statements of a C-family file, without code under #if 0. Its parts point into its tokens.
struct Outline {
  /// A branch or a loop. A macro that is given a condition and a `return` counts as a branch.
  struct Block {
    Tokens condition;
    Tokens body;
    int line = 0;
    bool is_loop = false;
    bool is_else = false;  ///< Its condition is that of the `if` before it.
    int parent = -1;
  };

  /// `name = value`, `name{value}` or `#define name value`.
  struct Assignment {
    const Token* name = nullptr;
    Tokens value;
    std::string_view type;  ///< The word before the name, in a declaration.
    bool is_constant = false;
    bool is_macro = false;  ///< Its tokens are a directive's, not the code's.
  };

  /// `receiver.name<...>(arguments)`.
  struct Call {
    const Token* name = nullptr;
    Tokens arguments;
    std::string_view receiver;  ///< The word before `.`, `->` or `::`.
  };

  /// Any but an #include or an include guard.
  struct Directive {
    Tokens operands;
    int line = 0;
    bool is_definition = false;
  };

  std::vector<Token> tokens;  ///< The code, then the operands of the directives.
  size_t code_size = 0;
  std::vector<int> innermost_blocks;  ///< For each token of the code; -1 outside all blocks.
  std::vector<Block> blocks;
  std::vector<Assignment> assignments;
  std::vector<Call> calls;
  std::vector<Directive> directives;

  Outline() = default;
  /// The result points into `packed`. Throws Error if that is damaged.
  explicit Outline(std::string_view packed);
  Outline(const Outline&) = delete;
  Outline& operator=(const Outline&) = delete;

  PackedOutline pack();

  Tokens code() const { return Tokens(tokens).first(code_size); }
  /// The token `offset` places from one of code(); an empty one past either end.
  const Token& beside(const Token* token, ptrdiff_t offset) const;
  /// The innermost block whose body holds a token of code(), or null.
  const Block* block_at(const Token* token) const;
  const Block* parent_of(const Block& block) const;
};

/// What lies between an opening bracket of an outline and its partner.
Tokens inside(const Token* open);
/// Splits tokens of an outline at the commas outside brackets.
std::vector<Tokens> arguments_of(Tokens list);
bool has_token(Tokens tokens, std::string_view text);

}  // namespace assay
