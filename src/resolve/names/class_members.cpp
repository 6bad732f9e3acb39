#include "resolve/names/class_members.h"

#include <algorithm>

#include "model/cpp_structure.h"
#include "resolve/names/lookup.h"
#include "resolve/symbols/name_table.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

/// Whether a member may come from a base, a macro or an include that the graph does not open.
bool may_hide_members(const Context& context, SymbolId id) {
  const Symbol& symbol = id.in(context.tree);
  const FileReferences& file = context.symbols->files[id.file];
  const size_t known_bases =
      std::ranges::equal_range(file.derivations, id.symbol, {}, &Derivation::derived).size();
  if (symbol.kind == SymbolKind::kTypeAlias) return known_bases == 0;
  if (!symbol.is_record() || !symbol.has(Symbol::kDefinition) || known_bases < symbol.bases.size())
    return true;
  const auto is_macro_in_class = [&](const Reference& use) {
    return use.use == UseKind::kMacro && use.user == id.symbol && use.line > symbol.line;
  };
  const auto is_inside = [&](const Include& include) {
    return include.line > symbol.line && include.line < symbol.end_line;
  };
  return std::ranges::any_of(file.references, is_macro_in_class) ||
         std::ranges::any_of(context.tree.files[id.file].facts.cpp->includes, is_inside);
}

}  // namespace

ClassMembers find_members(const Context& context, std::span<const SymbolId> scopes,
                          std::string_view name) {
  const Tree& tree = context.tree;
  const NameTable& names = *context.symbols->names;
  const std::string_view member = last_name_part(name);
  const std::string qualifier = "::" + std::string(outer_scope(name));
  ClassMembers members;
  bool may_have_it = false;
  for (const SymbolId scope : scopes) {
    if (!("::" + scope.in(tree).qualified_name).ends_with(qualifier)) continue;
    const size_t before = members.found.size();
    for (const SymbolId record : context.symbols->lineage(scope)) {
      if (record.in(tree).is_record())
        std::ranges::copy(names.members(tree, record, member), std::back_inserter(members.found));
      if (members.found.size() > before) break;  // It hides those of the bases.
      may_have_it = may_have_it || tree.files[record.file].uses_identifier(member) ||
                    may_hide_members(context, record);
      if (!members.lacking && record.in(tree).is_record()) members.lacking = record.file;
    }
  }
  if (may_have_it || !members.found.empty()) members.lacking.reset();
  return members;
}

}  // namespace assay::resolve
