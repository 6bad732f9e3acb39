#include <algorithm>

#include <re2/re2.h>

#include "compare/api/verdict.h"
#include "support/text.h"

namespace assay::compare {
namespace {

using TypeWords = std::vector<std::string>;

/// Aliases may refer to each other without end, or double at each step.
constexpr int kMostAliasSteps = 32;

TypeWords type_words(const std::string& text) {
  static const RE2 word(R"(((?:::)?\w+(?:::\w+)*|&&|\.\.\.|\S))");
  re2::StringPiece rest = text;
  TypeWords words;
  for (std::string next; RE2::FindAndConsume(&rest, word, &next);) words.push_back(next);
  return words;
}

bool is_builtin_word(std::string_view word) {
  return is_one_of(word, {"const", "volatile", "int", "long", "short", "char", "double", "signed",
                          "unsigned", "float", "bool", "void"});
}

/// What a standard alias is on every common platform; else the name itself.
std::string fixed_width_type(const std::string& name) {
  static const StringMap<std::string> kTypes = {
      {"int8_t", "signed char"},      {"uint8_t", "unsigned char"}, {"int16_t", "short"},
      {"uint16_t", "unsigned short"}, {"int32_t", "int"},           {"uint32_t", "unsigned"}};
  const auto found = kTypes.find(name);
  return found == kTypes.end() ? name : found->second;
}

/// The names that a template head declares, in order.
TypeWords template_names(const std::string& head) {
  static const RE2 name(R"((\w+)\s*(?:=[^,]*|,|>$))");
  re2::StringPiece rest = head;
  TypeWords names;
  for (std::string next; RE2::FindAndConsume(&rest, name, &next);) names.push_back(next);
  return names;
}

/// Without the words that change nothing, and with `const` in front.
TypeWords plain_words(const std::string& type) {
  TypeWords words;
  size_t start = 0;
  int parentheses = 0;
  for (const std::string& word : type_words(type)) {
    if (is_one_of(word, {"struct", "class", "enum", "union", "typename", "inline"})) continue;
    const std::string last = words.empty() ? "" : words.back();
    parentheses += word == "(" ? 1 : word == ")" ? -1 : 0;
    // The name of a parameter in a function's type.
    if (parentheses > 0 && is_identifier(word) && !is_builtin_word(word) && !last.empty() &&
        !is_one_of(last, {"(", ",", "<", "const", "volatile"}))
      continue;
    if (word == "int" && is_one_of(last, {"unsigned", "long", "short"})) continue;
    if (word == "const" && last != "*" && last != ")") {
      words.insert(words.begin() + static_cast<ptrdiff_t>(last == ">" ? 0 : start), word);
      continue;
    }
    words.push_back(word);
    if (is_one_of(word, {"(", ",", "<"})) start = words.size();
  }
  return words;
}

/// What a macro that names a type stands for; else empty. The last definition is that of the #else.
std::string macro_body(const Surface& surface, const std::string& name) {
  const std::vector<Declaration>& all = surface.named(name);
  return all.empty() || all.back().kind != "macro" ? "" : all.back().signature.type;
}

std::string canonical_words(const Declared& where, const std::string& type, int& alias_steps) {
  const TypeWords parameters = template_names(where.declaration.signature.template_head);
  TypeWords words = plain_words(type);
  for (std::string& word : words) {
    if (!is_word_char(word.back()) || is_builtin_word(word)) continue;
    if (const auto at = std::ranges::find(parameters, word); at != parameters.end()) {
      word = "$" + std::to_string(at - parameters.begin());
    } else if (const Declaration* meant =
                   where.surface.find_type(word, where.declaration.scope())) {
      const bool is_expanded = meant->kind == "alias" && !meant->signature.type.empty() &&
                               meant->signature.template_head.empty() && alias_steps-- > 0;
      word = is_expanded
                 ? canonical_words({where.surface, *meant}, meant->signature.type, alias_steps)
                 : meant->qualified_name;
    } else if (const std::string body = macro_body(where.surface, word);
               !body.empty() && alias_steps-- > 0) {
      word = canonical_words(where, body, alias_steps);
    } else {
      if (word.starts_with("::")) word.erase(0, 2);
      if (word.starts_with("std::")) word.erase(0, std::string_view("std::").size());
      word = fixed_width_type(word);
    }
  }
  return join(words, " ");
}

}  // namespace

std::string canonical_type(const Declared& where, const std::string& type, bool expands_aliases) {
  int alias_steps = expands_aliases ? kMostAliasSteps : 0;
  std::string text = canonical_words(where, type, alias_steps);
  if (!where.declaration.is_callable()) return text;
  // A function takes and gives a copy, const or not.
  if (text.ends_with("[ ]")) text = text.substr(0, text.size() - 3) + "*";
  if (text.ends_with("* const")) text.resize(text.rfind(' '));
  if (text.starts_with("const ") && !text.ends_with('*') && !text.ends_with('&'))
    text.erase(0, text.find(' ') + 1);
  return text;
}

std::string overload_key(const Declared& one, bool expands_aliases) {
  const Declaration& declaration = one.declaration;
  if (declaration.is_record())
    return declaration.signature.template_head == "template<>" ? "<>" : "{}";
  if (!declaration.is_callable()) return declaration.kind;
  std::string key = "(";
  for (const Signature::Parameter& parameter : declaration.signature.parameters)
    key.append(canonical_type(one, parameter.type, expands_aliases)).append(",");
  for (const std::string_view word : split(declaration.signature.qualifiers, ' ')) {
    if (is_one_of(word, {"const", "volatile", "&", "&&"})) key.append(")").append(word);
  }
  return key;
}

}  // namespace assay::compare
