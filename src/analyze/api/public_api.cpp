#include <algorithm>
#include <map>

#include "analyze/api/passes.h"
#include "model/cpp_structure.h"
#include "model/macro_facts.h"
#include "model/signatures.h"
#include "resolve/build/build_facts.h"
#include "resolve/layout/layout.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/api.h"

namespace assay::analyze {
namespace {

struct PublicHeaders {
  std::string_view origin;
  std::map<FileId, std::string> spellings;
};

bool matches_any_glob(std::string_view path, const std::vector<std::string>& globs) {
  return std::ranges::any_of(globs, [&](auto& glob) { return matches_glob(path, glob); });
}

/// The rest of a path after its first folder that has one of the names.
std::optional<std::string> path_after(std::string_view path, const StringSet& names) {
  for (size_t slash = path.find('/'); slash != std::string_view::npos; slash = path.find('/')) {
    const bool is_named = names.contains(to_lower(path.substr(0, slash)));
    path.remove_prefix(slash + 1);
    if (is_named) return std::string(path);
  }
  return std::nullopt;
}

PublicHeaders choose_headers(const Context& context, const StringSet& private_names) {
  const std::vector<std::string> globs = context.config["api"]["headers"].strings();
  const std::vector<std::string> excluded = context.config["api"]["exclude"].strings();
  const StringSet public_names = resolve::name_set(context.config["code"]["public_folders"]);
  PublicHeaders declared{"declared"};
  PublicHeaders installed{"installed"};
  PublicHeaders guessed{"folder"};
  for (FileId id = 0; id < context.tree.files.size(); ++id) {
    const File& file = context.tree.files[id];
    if (!is_header(file.path) || matches_any_glob(file.path, excluded)) continue;
    const auto in_public = path_after(file.path, public_names);
    const bool is_private = path_after(in_public.value_or(file.path), private_names).has_value();
    if (std::ranges::count(globs, file.path) != 0 ||
        (!is_private && matches_any_glob(file.path, globs)))
      declared.spellings[id] = in_public.value_or(file.path);
    if (is_private || file.role == Role::kVendored) continue;
    const auto copy = context.build->installed_headers.find(file.path);
    if (copy != context.build->installed_headers.end() && file.purpose != Purpose::kExample)
      installed.spellings[id] = copy->second;
    if (in_public && file.is_core()) guessed.spellings[id] = *in_public;
  }
  if (!globs.empty()) return declared;
  return installed.spellings.empty() ? guessed : installed;
}

class ApiLister {
 public:
  ApiLister(const Tree& tree, const StringSet& private_names)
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

  void list(FileId id, Rows& rows) {
    const SyntaxFacts& facts = tree_.files[id].facts;
    if (!facts.cpp) return;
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
    StringSet listed;
    for (size_t at = 0; at < symbols.size(); ++at) {
      const Symbol& symbol = symbols[at];
      const Symbol* parent = symbol.parent < 0 ? nullptr : &symbols[symbol.parent];
      is_open[at] =
          symbol.kind == SymbolKind::kMacro
              ? !undefined.contains(symbol.name) && is_public_macro(symbol.name)
              : (parent == nullptr || is_open[symbol.parent]) && is_usable(symbol, parent);
      if (!is_open[at] || symbol.name.empty() || symbol.kind == SymbolKind::kNamespace) continue;
      const Signature signature = facts.signatures->of(static_cast<int>(at)).value_or(Signature());
      if (signature.qualifiers.ends_with("= delete")) continue;
      std::string key = symbol.qualified_name + signature.template_head + signature.qualifiers;
      for (const auto& parameter : signature.parameters) key.append(",").append(parameter.type);
      key.append(name_of(symbol.kind));
      if (listed.insert(key).second) rows.add(table::ApiSymbol{.file = id, .symbol = at});
    }
  }

 private:
  bool is_public_macro(std::string_view name) const {
    return !name.starts_with('_') && !name.ends_with('_') &&
           std::ranges::none_of(name_words(name),
                                [&](auto& word) { return private_names_.contains(word); });
  }

  /// As in `detail` and `strings_internal`.
  bool is_private_scope(std::string_view name) const {
    return std::ranges::any_of(split(name, ':'), [&](std::string_view part) {
      const std::vector<std::string> words = name_words(part);
      return !words.empty() && private_names_.contains(words.back());
    });
  }

  bool is_usable(const Symbol& symbol, const Symbol* parent) const {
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

  const Tree& tree_;
  const StringSet& private_names_;
  StringSet records_;
  StringSet private_records_;
};

}  // namespace

void analyze_api(Context& context, Rows& rows) {
  StringSet private_names = resolve::name_set(context.config["layout"]["private_folders"]);
  private_names.merge(resolve::name_set(context.config["api"]["private_names"]));
  const PublicHeaders headers = choose_headers(context, private_names);
  ApiLister lister(context.tree, private_names);
  for (const auto& [id, spelling] : headers.spellings) {
    rows.add(table::PublicHeader{.spelling = spelling, .origin = headers.origin, .file = id});
    lister.list(id, rows);
  }
}

}  // namespace assay::analyze
