#include "resolve/precise/merge.h"

#include <map>

namespace assay::resolve::precise {
namespace {

bool is_data(const Symbol& symbol) {
  return symbol.kind == SymbolKind::kVariable || symbol.kind == SymbolKind::kField;
}

/// Tokens cannot always tell `T a(b);` the variable from the function, so those kinds may differ.
bool is_same(const Symbol& token, const Symbol& ast) {
  const bool are_values =
      (token.is_callable() || is_data(token)) && (ast.is_callable() || is_data(ast));
  if (token.kind != ast.kind && !are_values) return false;
  return token.name == ast.name ||
         (token.name.starts_with("operator") && ast.name.starts_with("operator"));
}

void correct(Symbol& token, const Symbol& ast) {
  token.kind = ast.kind;
  token.access = ast.access;
  token.flags |= ast.flags & ~uint32_t{Symbol::kDefinition | Symbol::kExpanded};
  if (ast.is_callable()) token.parameters = ast.parameters;
  if (token.name == ast.name) token.qualified_name = ast.qualified_name;
  if (ast.has(Symbol::kDefinition) &&
      (!token.has(Symbol::kDefinition) || token.end_line != ast.end_line)) {
    token.flags |= Symbol::kDefinition;
    if (!ast.is_callable()) return;
    token.end_line = ast.end_line;
    token.code_lines = ast.end_line - ast.first_line + 1;
    token.complexity = ast.complexity;
    token.switch_cases = ast.switch_cases;
  }
}

}  // namespace

void merge_symbols(const std::vector<Symbol>& from_ast, CppStructure& structure) {
  std::vector<Symbol>& symbols = structure.symbols;
  std::multimap<int, size_t> by_line;
  for (size_t id = 0; id < symbols.size(); ++id) by_line.emplace(symbols[id].line, id);

  // Whether the symbol is one already there.
  const auto merge = [&](const Symbol& ast) {
    bool is_repeated = false;
    for (auto [entry, last] = by_line.equal_range(ast.line); entry != last; ++entry) {
      Symbol& known = symbols[entry->second];
      if (known.has(Symbol::kPrecise)) {
        is_repeated |= known.qualified_name == ast.qualified_name && known.kind == ast.kind &&
                       known.parameters == ast.parameters;
      } else if (is_same(known, ast)) {
        correct(known, ast);
        return true;
      } else if (known.is_callable() && ast.is_callable() && ast.has(Symbol::kExpanded) &&
                 ast.has(Symbol::kDefinition) && known.end_line == ast.end_line) {
        known.flags |= Symbol::kPrecise;  // The body after a macro head keeps the name as written.
        return true;
      }
    }
    return is_repeated;
  };

  for (const Symbol& ast : from_ast) {
    if (merge(ast)) continue;
    // The registrars and flags that macros declare would only be noise to the rules.
    if (ast.has(Symbol::kExpanded) && !ast.is_callable() && !ast.is_record()) continue;
    by_line.emplace(ast.line, symbols.size());
    Symbol& added = symbols.emplace_back(ast);
    if (added.has(Symbol::kDefinition)) added.code_lines = added.end_line - added.first_line + 1;
  }
}

}  // namespace assay::resolve::precise
