#include "model/python_module.h"

#include <algorithm>
#include <array>

#include "model/rows.h"
#include "support/string_map.h"
#include "support/text.h"

namespace assay {
namespace {

constexpr Table kSymbols{
    "python_symbol", "line,end_line,kind,name,scope,parameters,bases,is_deprecated,is_exported"};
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
    rows.add(kSymbols, symbol.line, symbol.end_line, kKindNames[static_cast<size_t>(symbol.kind)],
             symbol.name, qualified_name(symbol.parent),
             symbol.is_callable() ? Value(symbol.parameters.size()) : Value(),
             is_class ? json_array(symbol.bases) : std::string(), symbol.is_deprecated,
             symbol.parent < 0 && exported.contains(symbol.name));
  }
}

}  // namespace assay
