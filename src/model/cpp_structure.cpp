#include "model/cpp_structure.h"

#include <array>

#include "model/rows.h"
#include "tables/symbols.h"

namespace assay {
namespace {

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
    rows.add(table::Symbol{.line = symbol.line,
                           .end_line = symbol.end_line,
                           .kind = name_of(symbol.kind),
                           .name = symbol.name,
                           .qualified_name = symbol.qualified_name,
                           .complexity = value_if(has_body, symbol.complexity),
                           .parameters = value_if(has_parameters, symbol.parameters.size()),
                           .guard = guards.at(symbol.guard),
                           .first_line = symbol.first_line,
                           .code_lines = value_if(is_definition, symbol.code_lines),
                           .switch_cases = value_if(has_body, symbol.switch_cases),
                           .statements = value_if(has_body, symbol.statements),
                           .parent = value_if(symbol.parent >= 0, symbol.parent),
                           .flags = symbol.flags,
                           .access = static_cast<int>(symbol.access)});
    for (const BaseClass& base : symbol.bases) {
      rows.add(table::BaseClass{
          .symbol = id, .name = base.name, .access = static_cast<int>(base.access)});
    }
  }
}

}  // namespace assay
