#include "extract/cpp/names.h"

#include "model/cpp_structure.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kMostMacroArgumentsShown = 3;
constexpr size_t kMostMacroArgumentCharacters = 160;

void read_operator(const Reading& tokens, Name& name) {
  size_t end = name.at + 1;
  const Token& first = tokens[end];
  if (first.is("(")) {
    end = tokens.after(end);
  } else if (first.is_word() || first.is("::")) {
    while (!tokens[end].is("(") && !tokens.ends_declaration(end)) {
      end = tokens[end].is("decltype") ? tokens.after(end + 1) : tokens.after_term(end);
    }
  } else {
    end = tokens.after(end);
    if (first.kind == TokenKind::kString && tokens[end].is_word()) ++end;
  }
  name.text = (first.is_word() ? "operator " : "operator") + tokens.spell(name.at + 1, end);
  if (first.kind == TokenKind::kString) std::erase(name.text, ' ');
  name.end = tokens.after_angles(end);
}

}  // namespace

bool looks_like_macro(std::string_view word) {
  return word.size() > 2 && (word.starts_with("__") || is_macro_case(word));
}

bool Name::looks_like_macro() const { return is_plain && extract::looks_like_macro(text); }

std::optional<Name> read_name(const Reading& tokens, size_t at) {
  const size_t start = at;
  Name name;
  name.is_global = tokens[at].is("::");
  if (name.is_global) ++at;
  while (tokens[at].kind == TokenKind::kIdentifier) {
    name.end = tokens.after_angles(at + 1);
    if (!tokens[name.end].is("::") || tokens[name.end + 1].is("*")) {
      name.at = at;
      name.text = tokens[at].text;
      name.is_plain = name.end == start + 1;
      return name;
    }
    name.qualifiers.push_back(tokens[at].text);
    at = name.end + (tokens[name.end + 1].is("template") ? 2 : 1);
  }
  name.at = at;
  name.is_special = true;
  name.is_plain = false;
  if (tokens[at].is("operator")) {
    read_operator(tokens, name);
  } else if (tokens[at].is("~") && tokens[at + 1].kind == TokenKind::kIdentifier) {
    name.text = "~" + std::string(tokens[at + 1].text);
    name.end = tokens.after_angles(at + 2);
  } else {
    return std::nullopt;
  }
  return name;
}

Name with_macro_arguments(const Reading& tokens, Name name) {
  const size_t close = tokens.after(name.end) - 1;
  size_t shown = name.end + 1;
  for (size_t commas = 0; shown < close; shown = tokens.after_term(shown)) {
    if (tokens[shown].is(",") && ++commas == kMostMacroArgumentsShown) break;
  }
  const std::string arguments = tokens.spell(name.end + 1, std::min(shown, close));
  name.text += "(" + abbreviate(arguments, kMostMacroArgumentCharacters);
  name.text += shown < close ? ", ...)" : ")";
  name.end = close + 1;
  name.is_plain = false;
  return name;
}

uint32_t deprecation_in(std::string_view word) {
  const bool says_so = word == "deprecated" || word == "__deprecated__" ||
                       (contains(word, "DEPRECATED") && !contains(word, "WARNING") &&
                        !contains(word, "IGNORE") && !contains(word, "DISABLE"));
  return says_so ? uint32_t{Symbol::kDeprecated} : 0;
}

size_t after_attribute(const Reading& tokens, size_t at, uint32_t& flags) {
  const Token& token = tokens[at];
  size_t end = at;
  if (token.is("[") && tokens[at + 1].is("[")) {
    end = tokens.after(at);
  } else if (token.is_word() && tokens[at + 1].is("(") &&
             is_one_of(token.text, {"__attribute__", "__attribute", "__declspec", "alignas",
                                    "_Alignas", "__align__", "__launch_bounds__", "_Pragma",
                                    "__pragma", "asm", "__asm", "__asm__", "explicit"})) {
    end = tokens.after(at + 1);
  }
  for (size_t inside = at; inside < end; ++inside) flags |= deprecation_in(tokens[inside].text);
  return end;
}

size_t after_constraint(const Reading& tokens, size_t at) {
  do {
    ++at;
    if (tokens[at].is("!")) ++at;
    if (tokens[at].is("requires")) {
      at = tokens.after(tokens[at + 1].is("(") ? tokens.after(at + 1) : at + 1);
    } else if (const std::optional<Name> name = read_name(tokens, at)) {
      at = name->end;
    } else if (!tokens.ends_declaration(at)) {
      at = tokens.after(at);
    }
  } while (is_one_of(tokens[at].text, {"&&", "||", "and", "or"}));
  return at;
}

bool names_suite(std::string_view macro) {
  return macro == "SUITE" || contains(macro, "TEST_SUITE");
}

}  // namespace assay::extract
