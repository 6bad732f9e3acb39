#include "extract/python/bindings.h"

#include <algorithm>

#include "extract/tests/use_recorder.h"
#include "support/text.h"

namespace assay::extract::python {
namespace {

bool is_plain_name(const Token& token) {
  return token.kind == Token::Kind::kName && !contains(token.text, ".");
}

std::string spelled(Tokens tokens) {
  std::string text;
  for (const Token& token : tokens) text += token.text;
  return text;
}

Tokens without_brackets(Tokens tokens) {
  const bool is_bracketed =
      !tokens.empty() && tokens[0].kind == Token::Kind::kOpen && tokens[0].length == tokens.size();
  return is_bracketed ? inside(tokens, 0) : tokens;
}

}  // namespace

void read_import(Tokens statement, int scope, std::vector<PythonImport>& imports,
                 FactBudget& budget) {
  const size_t keyword = find_outside_brackets(statement, "import");
  if (keyword == statement.size()) return;
  const std::string from = keyword > 0 ? spelled(statement.subspan(1, keyword - 1)) : "";
  if (from.size() > kLongestText) return;
  for (const Tokens part : split_at(without_brackets(statement.subspan(keyword + 1)), ",")) {
    const size_t as = find_outside_brackets(part, "as");
    std::string name = spelled(part.first(as));
    if (name.empty()) continue;
    budget.add(from.size() + name.size());
    PythonImport import{statement[0].line, scope, from};
    (from.empty() ? import.module : import.name) = std::move(name);
    if (as + 1 < part.size()) import.alias = part[as + 1].text;
    imports.push_back(std::move(import));
  }
}

void read_exports(Tokens statement, PythonModule& module) {
  const size_t equals = find_outside_brackets(statement, "=");
  const bool replaces = equals < statement.size();
  const Tokens value = statement.subspan(replaces ? equals + 1 : 1);
  const bool is_literal = std::ranges::none_of(
      value, [](const Token& token) { return token.kind == Token::Kind::kName; });
  module.has_exact_exports = is_literal && (replaces || module.has_exact_exports);
  if (statement[0].is("__all__.remove")) return;
  for (const Token& token : value) {
    if (token.kind == Token::Kind::kString && is_identifier(token.text)) {
      module.exports.emplace_back(token.text);
    }
  }
}

std::vector<PythonSymbol> assigned_variables(Tokens statement) {
  std::vector<PythonSymbol> variables;
  std::vector<Tokens> sides = split_at(statement, "=");
  const Tokens value = sides.size() > 1 ? sides.back() : Tokens();
  if (statement.size() > 2 && statement[1].is(':')) {
    sides = {statement.first(1)};
  } else if (!sides.empty()) {
    sides.pop_back();
  }
  for (const Tokens side : sides) {
    for (const Tokens target : split_at(without_brackets(side), ",")) {
      if (target.size() != 1 || !is_plain_name(target[0])) continue;
      PythonSymbol& variable = variables.emplace_back();
      variable.kind = PythonSymbol::Kind::kVariable;
      variable.name = target[0].text;
      variable.line = target[0].line;
      if (value.size() == 1 && value[0].kind == Token::Kind::kName && variables.size() == 1) {
        variable.bases.emplace_back(value[0].text);
      }
    }
  }
  return variables;
}

std::vector<std::string> base_names(Tokens list) {
  std::vector<std::string> names;
  for (const Tokens base : split_at(list, ",")) {
    if (base.size() > 1 && base[1].is('=')) continue;
    const bool is_name =
        base[0].kind == Token::Kind::kName && (base.size() == 1 || base[1].is('['));
    names.emplace_back(is_name ? base[0].text : "?");
  }
  return names;
}

std::vector<std::string> parameter_names(Tokens list) {
  std::vector<std::string> names;
  for (const Tokens parameter : split_at(list, ",")) {
    const auto name = std::ranges::find(parameter, Token::Kind::kName, &Token::kind);
    if (name != parameter.end()) names.emplace_back(name->text);
  }
  return names;
}

}  // namespace assay::extract::python
