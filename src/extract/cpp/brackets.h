#pragma once

// Where (), [] and {} are paired, for the lexer's tokens and for the macro expander's.

#include <cstdint>
#include <span>
#include <vector>

namespace assay::extract {

struct TokenizedFile;

/// 1 for an opening bracket, -1 for a closing one, else 0.
constexpr int nesting_step(const auto& token) {
  const char c = token.text.size() == 1 ? token.text[0] : '\0';
  return static_cast<int>(c == '(' || c == '[' || c == '{') -
         static_cast<int>(c == ')' || c == ']' || c == '}');
}

/// The position of the bracket that closes the one at `open`, or tokens.size(). It walks the group.
constexpr size_t closing_bracket(const auto& tokens, size_t open) {
  int depth = 0;
  for (size_t at = open; at < tokens.size(); ++at) {
    depth += nesting_step(tokens[at]);
    if (depth <= 0) return at;
  }
  return tokens.size();
}

/// A block whose opening brace is inside a macro, as in `DEFINE_CLASS(Name, Base) public: ... };`.
struct HiddenBlock {
  uint32_t head = 0;   ///< The macro's name.
  uint32_t first = 0;  ///< The first token after the macro's arguments.
  uint32_t close = 0;
};

struct BracketPairs {
  /// For each token, one past it, or past the whole group if it opens one. A brace that stays open
  /// runs past the end.
  std::vector<uint32_t> after;
  std::vector<HiddenBlock> hidden_blocks;  ///< By head.
  bool braces_balance = true;              ///< With those of the hidden blocks.
};

/// Pairs all brackets among those `positions` of the file's code at once. Where a macro or an #if
/// hides a brace, the indentation tells which ones have no partner.
BracketPairs pair_brackets(const TokenizedFile& file, std::span<const uint32_t> positions);

}  // namespace assay::extract
