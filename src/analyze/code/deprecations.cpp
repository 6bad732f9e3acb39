#include <algorithm>
#include <map>
#include <set>

#include "analyze/code/steps.h"
#include "model/code_marks.h"
#include "resolve/includes/include_graph.h"
#include "resolve/symbols/symbol_graph.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/code.h"

namespace assay::analyze {
namespace {

/// The row of each deprecation, by the symbol that uses of it have as their target.
using Deprecated = std::map<resolve::SymbolId, size_t>;

/// A header's own implementation has to name what the header declares.
bool may_use(const Tree& tree, FileId user, FileId home) {
  return tree.files[user].role == Role::kSource &&
         stem(tree.files[user].path) != stem(tree.files[home].path);
}

void add_includers(const Context& context, size_t id, FileId header, Rows& rows) {
  for (const FileId user : context.includes->included_by[header]) {
    if (!may_use(context.tree, user, header)) continue;
    const auto& deprecations = context.tree.files[user].facts.marks->deprecations;
    if (!deprecations.empty() && deprecations.front().symbol == Deprecation::kWholeFile) continue;
    const auto edge =
        std::ranges::find(context.includes->includes[user], header, &resolve::IncludeEdge::target);
    rows.add(table::DeprecatedUse{.line = edge->line,
                                  .symbol = std::nullopt,
                                  .uses = 1,
                                  .deprecation_id = id,
                                  .file_id = user});
  }
}

/// Code that reads or maps an enum or a record has to name even its deprecated values.
bool can_be_avoided(const Symbol& symbol) {
  return symbol.kind != SymbolKind::kField && symbol.kind != SymbolKind::kEnumerator;
}

/// The library has to read a setting for as long as its users may still set it.
bool reads_setting(const Symbol& method, const StringSet& fields) {
  return method.has(Symbol::kConst) && method.parameters.empty() &&
         fields.contains(method.qualified_name + "_");
}

StringSet field_names(const CppStructure& file) {
  StringSet names;
  for (const Symbol& symbol : file.symbols) {
    if (symbol.kind == SymbolKind::kField) names.insert(symbol.qualified_name);
  }
  return names;
}

/// What is deprecated itself, or belongs to a deprecated class, may use what is deprecated.
bool is_excused(const Context& context, resolve::SymbolId user, const StringSet& deprecated) {
  for (; user.symbol >= 0; user.symbol = user.in(context.tree).parent) {
    const std::string& name =
        context.symbols->first_declaration(user).in(context.tree).qualified_name;
    if (deprecated.contains(name) || deprecated.contains(resolve::outer_scope(name))) return true;
  }
  return false;
}

/// Code that turns the compiler's warning off keeps the old interface working on purpose.
bool is_muted(const CodeMarks& marks, int line) {
  const auto lines = std::ranges::lower_bound(marks.muted, line, {}, &MutedLines::last);
  return lines != marks.muted.end() && lines->first <= line;
}

/// A macro may paste a bare name to a qualifier, or make a string of it.
bool may_be_macro_argument(const resolve::Reference& use, const std::set<int>& macro_lines) {
  return use.use != resolve::UseKind::kCall && use.use != resolve::UseKind::kMacro &&
         macro_lines.contains(use.line);
}

/// The lines on which the file uses macros that it defines itself.
std::set<int> lines_with_own_macros(const Context& context, FileId id) {
  std::set<int> lines;
  for (const resolve::Reference& use : context.symbols->files[id].references) {
    if (use.use == resolve::UseKind::kMacro && use.target.file == id) lines.insert(use.line);
  }
  return lines;
}

void add_uses(const Context& context, FileId id, const Deprecated& wanted,
              const StringSet& deprecated, Rows& rows) {
  const CodeMarks& marks = *context.tree.files[id].facts.marks;
  if (std::ranges::count(marks.deprecations, Deprecation::kWholeFile, &Deprecation::symbol) > 0)
    return;
  std::map<size_t, std::vector<const resolve::Reference*>> found;
  for (const resolve::Reference& use : context.symbols->files[id].references) {
    const auto entry = use.is_exact ? wanted.find(use.target) : wanted.end();
    if (entry != wanted.end() && may_use(context.tree, id, use.target.file) &&
        !is_muted(marks, use.line) && !is_excused(context, {id, use.user}, deprecated)) {
      found[entry->second].push_back(&use);
    }
  }
  if (found.empty()) return;
  const std::set<int> macro_lines = lines_with_own_macros(context, id);
  for (auto& [deprecation, uses] : found) {
    std::erase_if(uses, [&](const auto* use) { return may_be_macro_argument(*use, macro_lines); });
    if (uses.empty()) continue;
    const Symbol* user = context.tree.files[id].facts.cpp->symbol_at(uses.front()->line);
    rows.add(table::DeprecatedUse{.line = uses.front()->line,
                                  .symbol = user ? Value(user->qualified_name) : Value(),
                                  .uses = uses.size(),
                                  .deprecation_id = deprecation,
                                  .file_id = id});
  }
}

/// The functions whose body tells its caller, in a message, what to use instead; each by its first
/// declaration.
std::set<resolve::SymbolId> find_advising_definitions(const Context& context) {
  std::set<resolve::SymbolId> advising;
  for (const FileId file : resolve::parsed_files(context.tree)) {
    const SyntaxFacts& facts = context.tree.files[file].facts;
    const std::vector<int>& lines = facts.marks->advice_lines;
    if (lines.empty()) continue;
    for (resolve::SymbolId id = {file, 0}; id.symbol < std::ssize(facts.cpp->symbols);
         ++id.symbol) {
      const Symbol& symbol = id.in(context.tree);
      if (!symbol.is_callable() || !symbol.has(Symbol::kDefinition)) continue;
      const auto advice = std::ranges::lower_bound(lines, symbol.line);
      if (advice != lines.end() && *advice <= symbol.end_line)
        advising.insert(context.symbols->first_declaration(id));
    }
  }
  return advising;
}

}  // namespace

void add_deprecations(const Context& context, Rows& rows) {
  const Tree& tree = context.tree;
  const std::set<resolve::SymbolId> advised = find_advising_definitions(context);
  Deprecated wanted;
  StringSet qualified_names;
  for (const FileId home : resolve::parsed_files(tree)) {
    const File& file = tree.files[home];
    if (file.role != Role::kSource || file.facts.marks->deprecations.empty()) continue;
    const StringSet fields = field_names(*file.facts.cpp);
    for (const Deprecation& found : file.facts.marks->deprecations) {
      if (found.symbol == Deprecation::kWholeFile) {
        const size_t id = rows.add(table::Deprecation{.line = found.line,
                                                      .symbol = file_name(file.path),
                                                      .kind = "file",
                                                      .note = found.note,
                                                      .names_replacement = found.names_replacement,
                                                      .file_id = home});
        add_includers(context, id, home, rows);
        continue;
      }
      const Symbol& symbol = file.facts.cpp->symbols[found.symbol];
      const resolve::SymbolId first = context.symbols->first_declaration({home, found.symbol});
      const size_t id = rows.add(table::Deprecation{
          .line = found.line,
          .symbol = symbol.qualified_name,
          .kind = name_of(symbol.kind),
          .note = found.note,
          .names_replacement = found.names_replacement || advised.contains(first),
          .file_id = home});
      qualified_names.insert(symbol.qualified_name);
      if (can_be_avoided(symbol) && !reads_setting(symbol, fields)) wanted.try_emplace(first, id);
    }
  }
  if (wanted.empty()) return;
  for (const FileId user : resolve::parsed_files(tree))
    add_uses(context, user, wanted, qualified_names, rows);
}

}  // namespace assay::analyze
