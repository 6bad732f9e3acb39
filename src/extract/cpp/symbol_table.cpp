#include "extract/cpp/symbol_table.h"

#include "assay/error.h"

namespace assay::extract {
namespace {

constexpr size_t kMostQualifiedNameBytes = 2000;

}  // namespace

std::string SymbolTable::prefix_of(const Name& name, const Scope& scope) const {
  std::string prefix = name.is_global ? "" : scope.prefix;
  if (name.qualifiers.empty()) return prefix;

  const std::string outermost(name.qualifiers.front());
  const bool is_constructor = name.qualifiers.size() == 1 && name.text.ends_with(outermost);
  if (const auto record = record_prefixes_.find(outermost); record != record_prefixes_.end()) {
    // A using-directive may have brought the class in from a namespace further down.
    if (record->second.starts_with(prefix)) prefix = record->second;
  } else if (!is_constructor) {
    // Inside namespace a, `a::f` is not `a::a::f`.
    const size_t repeated = ("::" + prefix).rfind("::" + outermost + "::");
    if (repeated != std::string::npos) prefix.resize(repeated);
  }
  for (const std::string_view part : name.qualifiers) prefix.append(part).append("::");
  return prefix;
}

bool SymbolTable::is_member(const Name& name, const Scope& scope) const {
  if (name.qualifiers.empty()) return !scope.class_name.empty();
  const std::string_view owner = name.qualifiers.back();
  return !namespaces_.contains(owner) || record_prefixes_.contains(owner) || name.text == owner ||
         name.text.starts_with('~');
}

int SymbolTable::add(Symbol symbol, const Name& name, const Scope& scope, const Reading& tokens,
                     const Extent& extent) {
  std::vector<Symbol>& symbols = parsed_.structure.symbols;
  const std::string prefix = prefix_of(name, scope);
  symbol.qualified_name = prefix + name.text;
  if (symbol.qualified_name.size() > kMostQualifiedNameBytes) {
    throw Error("a qualified name is longer than " + std::to_string(kMostQualifiedNameBytes) +
                " bytes");
  }
  const size_t last = std::min(extent.end, tokens.size()) - 1;
  SymbolTokens span = {.first = tokens.position(extent.first),
                       .name = tokens.position(name.at),
                       .end = tokens.position(last) + 1};
  span.body = extent.body == 0 ? span.end : tokens.position(extent.body);

  const int added = static_cast<int>(symbols.size());
  int& position = by_name_token_.try_emplace(span.name, added).first->second;
  if (position == added && extent.body != 0) {
    position = by_end_token_.try_emplace({span.end, symbol.qualified_name}, added).first->second;
  }
  if (position != added) return position;

  if (symbol.name.empty()) symbol.name = name.text;
  if (is_member(name, scope)) {
    if (symbol.kind == SymbolKind::kFunction) symbol.kind = SymbolKind::kMethod;
    if (symbol.kind == SymbolKind::kVariable) symbol.kind = SymbolKind::kField;
  } else if (symbol.has(Symbol::kStatic)) {
    symbol.flags |= Symbol::kInternal;
  }
  if (scope.is_internal) symbol.flags |= Symbol::kInternal;
  if (symbol.kind == SymbolKind::kNamespace) note_namespace(symbol.name);
  if (symbol.is_record() && symbol.has(Symbol::kDefinition) && scope.class_name.empty()) {
    record_prefixes_[symbol.name] = prefix;
  }
  symbol.access = scope.access;
  symbol.parent = scope.parent;
  symbol.first_line = tokens[extent.first].line;
  symbol.line = tokens[name.at].line;
  symbol.end_line = std::max(tokens[last].line, symbol.line);
  symbol.guard = tokens[name.at].guard;
  budget_.add(symbol.qualified_name.size() + parsed_.structure.guards[symbol.guard].size());
  symbols.push_back(std::move(symbol));
  parsed_.spans.push_back(span);
  return added;
}

Scope SymbolTable::scope_of(int symbol, const Scope& outer) const {
  const Symbol& owner = parsed_.structure.symbols[static_cast<size_t>(symbol)];
  Scope inner = outer;
  inner.parent = symbol;
  inner.prefix = owner.qualified_name + "::";
  if (owner.kind == SymbolKind::kNamespace) inner.namespace_prefix = inner.prefix;
  if (owner.kind != SymbolKind::kEnum) {
    inner.class_name = owner.is_record() ? owner.name : "";
    inner.access = Access::kNone;
  }
  inner.is_internal |= owner.is_callable();
  return inner;
}

}  // namespace assay::extract
