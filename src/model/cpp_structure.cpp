#include "model/cpp_structure.h"

#include <array>

namespace assay {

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

void CppStructure::tabulate(Rows& /*rows*/) const {}

}  // namespace assay
