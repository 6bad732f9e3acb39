#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyze/conform/evidence.h"
#include "extract/cpp/tokens.h"
#include "model/tree.h"

namespace assay::analyze::conform {

using extract::Token;
using Tokens = std::span<const Token>;

constexpr size_t kMaxSourceBytes = size_t{2} << 20;
constexpr size_t kMaxNesting = 100;
/// Each fact searches them for the one around it.
constexpr size_t kMaxSymbols = 5000;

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

/// One file of an operator, with the little structure that the checks need. Tokens point into it.
class SourceFile {
 public:
  /// Throws Error past kMaxNesting or kMaxSymbols.
  SourceFile(const File& file, std::string_view layer, extract::TokenizedFile lexed);

  const File& file() const { return file_; }
  std::string_view layer() const { return layer_; }
  Tokens code() const { return lexed_.code; }
  const std::vector<extract::Directive>& directives() const { return lexed_.directives; }
  const std::vector<Block>& blocks() const { return blocks_; }
  const std::vector<Assignment>& assignments() const { return assignments_; }
  const std::vector<Call>& calls() const { return calls_; }

  Site site(int line) const;
  /// The token `offset` places from one of code(); an empty one past either end.
  const Token& beside(const Token* token, ptrdiff_t offset) const;
  /// What lies between a bracket of code() and its partner.
  Tokens inside(const Token* open) const;
  /// The innermost block whose body holds a token of code(), or null.
  const Block* block_at(const Token* token) const;
  const Block* parent_of(const Block& block) const;
  /// The tokens of the function around a line; none outside a function.
  Tokens function_at(int line) const;

 private:
  void match_brackets();
  void find_blocks();
  void find_assignments();
  void find_calls();
  size_t statement_end(size_t begin) const;
  size_t expression_end(size_t begin) const;

  const File& file_;
  std::string_view layer_;
  extract::TokenizedFile lexed_;
  std::vector<uint32_t> partners_;  ///< For an opening bracket its closing one, else itself.
  std::vector<int> innermost_block_;
  std::vector<Block> blocks_;
  std::vector<Assignment> assignments_;
  std::vector<Call> calls_;
};

bool has_token(Tokens tokens, std::string_view text);
/// The variable that an expression such as `this->x[i]` or `info.count` names.
std::string_view variable_of(Tokens expression);

}  // namespace assay::analyze::conform
