#include "analyze/api/api_lister.h"

#include <algorithm>

#include "model/macro_facts.h"
#include "model/signatures.h"
#include "support/text.h"

namespace assay::analyze {

ApiLister::ApiLister(const Tree& tree, const StringSet& private_names)
    : tree_(tree), private_names_(private_names) {
  for (const File& file : tree.files) {
    if (!file.facts.cpp || !is_header(file.path)) continue;
    for (const Symbol& symbol : file.facts.cpp->symbols) {
      if (!symbol.is_record()) continue;
      records_.insert(symbol.qualified_name);
      if (symbol.access == Access::kPrivate) private_records_.insert(symbol.qualified_name);
    }
  }
}

std::vector<size_t> ApiLister::list(FileId id) const {
  const SyntaxFacts& facts = tree_.files[id].facts;
  if (!facts.cpp) return {};
  StringSet undefined;
  for (const MacroDefinition& macro : facts.macros->definitions) {
    if (macro.form == MacroDefinition::Form::kUndefine) {
      undefined.insert(macro.name);
    } else {
      undefined.erase(macro.name);
    }
  }
  const std::vector<Symbol>& symbols = facts.cpp->symbols;
  std::vector<bool> is_open(symbols.size());
  std::vector<size_t> found;
  for (size_t at = 0; at < symbols.size(); ++at) {
    const Symbol& symbol = symbols[at];
    const Symbol* parent = symbol.parent < 0 ? nullptr : &symbols[symbol.parent];
    is_open[at] = symbol.kind == SymbolKind::kMacro
                      ? !undefined.contains(symbol.name) && is_public_macro(symbol.name)
                      : (parent == nullptr || is_open[symbol.parent]) && is_usable(symbol, parent);
    if (!is_open[at] || symbol.name.empty() || symbol.kind == SymbolKind::kNamespace) continue;
    const auto signature = facts.signatures->of(static_cast<int>(at));
    if (signature && signature->qualifiers.ends_with("= delete")) continue;
    found.push_back(at);
  }
  return found;
}

bool ApiLister::is_public_macro(std::string_view name) const {
  return !name.starts_with('_') && !name.ends_with('_') &&
         std::ranges::none_of(name_words(name),
                              [&](auto& word) { return private_names_.contains(word); });
}

/// As in `detail` and `strings_internal`.
bool ApiLister::is_private_scope(std::string_view name) const {
  return std::ranges::any_of(split(name, ':'), [&](std::string_view part) {
    const std::vector<std::string> words = name_words(part);
    return !words.empty() && private_names_.contains(words.back());
  });
}

bool ApiLister::is_usable(const Symbol& symbol, const Symbol* parent) const {
  if (symbol.kind == SymbolKind::kNamespace) return !is_private_scope(symbol.name);
  if (symbol.access == Access::kPrivate || symbol.has(Symbol::kMacroHead)) return false;
  if (symbol.is_record() && !symbol.has(Symbol::kDefinition)) return false;
  if (parent != nullptr && parent->is_callable()) return false;
  if (parent != nullptr && parent->kind != SymbolKind::kNamespace)
    return symbol.access != Access::kProtected || !parent->has(Symbol::kFinal);
  // What is defined outside its scope's braces was declared there, with its access.
  const std::string& whole = symbol.qualified_name;
  const size_t own = symbol.name.size() + 2;
  const std::string scope = whole.substr(0, whole.size() > own ? whole.size() - own : 0);
  if (symbol.is_record() && records_.contains(scope)) return !private_records_.contains(whole);
  return symbol.kind != SymbolKind::kMethod && !records_.contains(scope) &&
         !is_private_scope(scope);
}

}  // namespace assay::analyze
