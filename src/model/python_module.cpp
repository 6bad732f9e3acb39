#include "model/python_module.h"

#include <algorithm>
#include <array>

#include "model/rows.h"
#include "support/string_map.h"
#include "support/text.h"
#include "tables/python.h"

namespace assay {
namespace {

constexpr size_t kLongestQualifiedName = 1000;
constexpr auto kKindNames =
    std::to_array<std::string_view>({"class", "function", "method", "variable"});

}  // namespace

std::string PythonModule::qualified_name(int symbol) const {
  if (symbol < 0) return {};
  std::string name = symbols[symbol].name;
  for (int outer = symbols[symbol].parent; outer >= 0 && name.size() < kLongestQualifiedName;
       outer = symbols[outer].parent) {
    name.insert(0, symbols[outer].name + ".");
  }
  return name;
}

void PythonModule::tabulate(Rows& rows) const {
  const StringSet exported(exports.begin(), exports.end());
  for (const PythonSymbol& symbol : symbols) {
    const bool is_class = symbol.kind == PythonSymbol::Kind::kClass;
    rows.add(table::PythonSymbol{
        .line = symbol.line,
        .end_line = symbol.end_line,
        .kind = kKindNames[static_cast<size_t>(symbol.kind)],
        .name = symbol.name,
        .parameters = symbol.is_callable() ? Value(symbol.parameters.size()) : Value(),
        .bases = is_class ? json_array(symbol.bases) : std::string(),
        .is_deprecated = symbol.is_deprecated,
        .is_exported = symbol.parent < 0 && exported.contains(symbol.name),
        .scope = qualified_name(symbol.parent)});
  }
}

}  // namespace assay
