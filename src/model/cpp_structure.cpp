#include "model/cpp_structure.h"

#include <array>

#include "model/rows.h"

namespace assay {
namespace {

constexpr Table kSymbol = {
    "symbol",
    "kind, flags, line, first_line, end_line, code_lines, complexity, switch_cases, "
    "statements, parameters, parent, access, name, qualified_name, guard"};
constexpr Table kBaseClass = {"base_class", "symbol, name, access"};

Value value_if(bool is_known, const Value& value) { return is_known ? value : Value(); }

}  // namespace

std::string_view name_of(SymbolKind kind) {
  static constexpr std::array<std::string_view, 13> kNames = {
      "namespace", "class", "struct", "union",   "enum",     "enumerator", "function",
      "method",    "macro", "alias",  "concept", "variable", "field"};
  return kNames.at(static_cast<size_t>(kind));
}

const Symbol* CppStructure::symbol_at(int line) const {
  const Symbol* innermost = nullptr;
  for (const Symbol& symbol : symbols) {
    if (line < symbol.first_line || line > symbol.end_line) continue;
    if (!symbol.is_callable() && !symbol.is_record() && symbol.kind != SymbolKind::kMacro) continue;
    if (innermost == nullptr || symbol.first_line >= innermost->first_line) innermost = &symbol;
  }
  return innermost;
}

void CppStructure::tabulate(Rows& rows) const {
  for (size_t id = 0; id < symbols.size(); ++id) {
    const Symbol& symbol = symbols[id];
    const bool is_function = symbol.is_callable();
    const bool has_parameters =
        is_function ? !symbol.has(Symbol::kMacroHead) : !symbol.parameters.empty();
    const bool is_definition = symbol.has(Symbol::kDefinition);
    const bool has_body = is_function && is_definition;
    rows.add(kSymbol, name_of(symbol.kind), symbol.flags, symbol.line, symbol.first_line,
             symbol.end_line, value_if(is_definition, symbol.code_lines),
             value_if(has_body, symbol.complexity), value_if(has_body, symbol.switch_cases),
             value_if(has_body, symbol.statements),
             value_if(has_parameters, symbol.parameters.size()),
             value_if(symbol.parent >= 0, symbol.parent), static_cast<int>(symbol.access),
             symbol.name, symbol.qualified_name, guards.at(symbol.guard));
    for (const BaseClass& base : symbol.bases) {
      rows.add(kBaseClass, id, base.name, static_cast<int>(base.access));
    }
  }
}

}  // namespace assay
