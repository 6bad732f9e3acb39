#include "resolve/macros/arguments.h"

#include <algorithm>

#include <re2/re2.h>

#include "extract/cpp/brackets.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

int angle_step(const MacroToken& token) {
  if (token.is("<")) return 1;
  return is_one_of(token.text, {">", ">>", ">>>"}) ? -static_cast<int>(token.text.size()) : 0;
}

std::vector<TokenSpan> split_commas(TokenSpan tokens, bool minds_angles) {
  std::vector<TokenSpan> parts;
  size_t start = 0;
  int depth = 0;
  int angles = 0;
  for (size_t at = 0; at < tokens.size(); ++at) {
    depth += extract::nesting_step(tokens[at]);
    if (depth == 0 && minds_angles) angles = std::max(0, angles + angle_step(tokens[at]));
    if (depth == 0 && angles == 0 && tokens[at].is(",")) {
      parts.push_back(tokens.subspan(start, at - start));
      start = at + 1;
    }
  }
  // A bracket that stays open was a comparison.
  if (angles > 0) return split_commas(tokens, false);
  if (!tokens.empty()) parts.push_back(tokens.subspan(start));
  return parts;
}

}  // namespace

bool is_word(const MacroToken& token) {
  return !token.text.empty() && is_word_char(token.text.front()) && !is_digit(token.text.front()) &&
         is_word_char(token.text.back());
}

bool is_literal(const MacroToken& token) { return token.text.ends_with('"'); }

bool opens_at(TokenSpan tokens, size_t at, std::string_view bracket) {
  return at < tokens.size() && tokens[at].is(bracket);
}

TokenSpan inside(TokenSpan tokens, size_t open) {
  if (!tokens[open].is("<")) {
    const size_t close = std::max(extract::closing_bracket(tokens, open), open + 1);
    return tokens.subspan(open + 1, close - open - 1);
  }
  int depth = 0;
  for (size_t at = open; at < tokens.size(); ++at) {
    depth += angle_step(tokens[at]);
    if (depth > 0) continue;
    // Of `>>`, the first half may belong inside.
    const bool is_shared = depth == 0 && tokens[at].text.size() > 1;
    return tokens.subspan(open + 1, at - open - (is_shared ? 0 : 1));
  }
  return tokens.subspan(open + 1);
}

std::vector<TokenSpan> split_call(TokenSpan tokens) { return split_commas(tokens, true); }

std::string spelling(TokenSpan tokens) {
  std::string text;
  int angles = 0;
  for (const MacroToken& token : tokens) {
    if (!text.empty() &&
        (text.back() == ',' || (is_word_char(text.back()) && is_word_char(token.text.front())))) {
      text += ' ';
    }
    angles += angle_step(token);
    text += token.text;
  }
  // The other half of a `>>` closes a bracket outside these tokens.
  if (angles < 0 && text.ends_with(">>")) text.pop_back();
  return text;
}

std::string first_literal(TokenSpan tokens) {
  std::string text;
  for (auto at = std::ranges::find_if(tokens, is_literal); at != tokens.end() && is_literal(*at);
       ++at) {
    text += literal_content(at->text);
  }
  return text;
}

bool is_scalar_type(std::string_view name) {
  static const RE2 kScalar(
      "(?i)(unsigned |signed )?(bool|char|short|long|long long|double|_*half|size_t|"
      "(q?u?int|b?float|ml_?float|fp|bf)[0-9]*(_t)?|complex([0-9]+|<.*>))");
  return RE2::FullMatch(last_name_part(name), kScalar);
}

MacroCall read_call(TokenSpan tokens, size_t at) {
  const TokenSpan arguments = inside(tokens, at + 1);
  size_t end = std::min(at + arguments.size() + 3, tokens.size());
  while (opens_at(tokens, end, ".") || opens_at(tokens, end, "->")) {
    while (end < tokens.size() && !tokens[end].is("(") && !tokens[end].is(";")) ++end;
    if (opens_at(tokens, end, "("))
      end = std::min(end + inside(tokens, end).size() + 2, tokens.size());
  }
  return {tokens[at].text, split_call(arguments), tokens.subspan(at + 1, end - at - 1),
          opens_at(tokens, end, "{") ? inside(tokens, end) : TokenSpan(), end};
}

}  // namespace assay::resolve
