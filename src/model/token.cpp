#include "model/token.h"

#include "support/text.h"

namespace assay {
namespace {

bool is_spaced_operator(const Token& token) {
  return is_one_of(token.text, {"=", "==", "!=", "<=", ">=", "&&", "||"});
}

bool needs_space(const Token& left, const Token& right) {
  if (left.is(",")) return true;
  if (left.kind != TokenKind::kPunctuation && right.kind != TokenKind::kPunctuation) return true;
  if (is_one_of(right.text, {",", ")", ">", ">>", "..."}) || left.is("operator")) return false;
  return is_spaced_operator(left) || is_spaced_operator(right);
}

}  // namespace

std::string spell(std::span<const Token> tokens) {
  std::string text;
  for (size_t at = 0; at < tokens.size(); ++at) {
    if (at > 0 && needs_space(tokens[at - 1], tokens[at])) text += ' ';
    text += tokens[at].text;
  }
  return text;
}

}  // namespace assay
