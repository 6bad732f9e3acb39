#include "compare/api/outline_facts.h"

#include <algorithm>

#include "model/cpp_structure.h"
#include "support/text.h"

namespace assay::compare {
namespace {

constexpr size_t kMostTokensBeforeName = 64;

/// Of the function whose declaration starts the tokens; empty if they declare none.
std::string function_name(std::span<const Token> tokens) {
  std::string name;
  for (const Token& token : tokens.first(std::min(tokens.size(), kMostTokensBeforeName))) {
    if (token.is("(")) return name;
    if (token.is(";")) break;
    if (!name.starts_with("operator") || token.kind == TokenKind::kIdentifier) name.clear();
    name += token.text;
  }
  return {};
}

}  // namespace

StringSet friends_of(const extract::HeaderFacts& header) {
  std::vector<const Symbol*> records;
  for (const Symbol& symbol : header.syntax.cpp->symbols) {
    if (symbol.is_record() && symbol.has(Symbol::kDefinition)) records.push_back(&symbol);
  }
  StringSet friends;
  std::vector<const Symbol*> open;
  auto next = records.begin();
  for (size_t at = 0; at < header.outline.size(); ++at) {
    const Token& token = header.outline[at];
    if (!token.is("friend")) continue;
    for (; next != records.end() && (*next)->line <= token.line; ++next) open.push_back(*next);
    while (!open.empty() && open.back()->end_line < token.line) open.pop_back();
    const std::string name = function_name(std::span(header.outline).subspan(at + 1));
    if (!open.empty() && !name.empty()) friends.insert(open.back()->qualified_name + "::" + name);
  }
  return friends;
}

std::set<std::pair<int, std::string>> scoped_enums_of(std::span<const Token> tokens) {
  std::set<std::pair<int, std::string>> names;
  bool is_in_head = false;
  for (size_t at = 1; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (is_one_of(token.text, {"{", ":", ";"})) is_in_head = false;
    if (is_in_head) names.emplace(token.line, token.text);
    if (tokens[at - 1].is("enum") && is_one_of(token.text, {"class", "struct"})) is_in_head = true;
  }
  return names;
}

}  // namespace assay::compare
