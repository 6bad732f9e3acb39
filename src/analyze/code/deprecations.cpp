#include <algorithm>
#include <map>

#include "analyze/code/steps.h"
#include "model/code_marks.h"
#include "model/name_uses.h"
#include "resolve/includes/include_graph.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/code.h"

namespace assay::analyze {
namespace {

/// No more deprecated names than this are reported for one file that uses them.
constexpr size_t kMaxNamesInFile = 500;

struct Deprecated {
  size_t id = 0;
  FileId home = 0;
  const Symbol* symbol = nullptr;
};

using ByName = std::map<std::string_view, Deprecated>;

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

/// Whether `other` is one more declaration, or a constructor, of the deprecated symbol.
bool is_same_entity(const Symbol& other, const Symbol& deprecated, const CppStructure& file) {
  if (other.has(Symbol::kConstructor)) return true;
  if (other.qualified_name != deprecated.qualified_name) return false;
  if (!other.is_callable()) return true;
  const bool is_in_class = other.parent >= 0 && file.symbols[other.parent].is_record();
  return other.has(Symbol::kDefinition) && !is_in_class && !deprecated.has(Symbol::kDefinition);
}

/// Tokens cannot tell overloads and namesakes apart, so only a name with one meaning is followed.
bool is_distinctive(const Symbol& symbol) {
  // Code that reads or maps an enum has to name even its deprecated values.
  return !symbol.has(Symbol::kConstructor) && symbol.kind != SymbolKind::kField &&
         symbol.kind != SymbolKind::kEnumerator && name_words(symbol.name).size() >= 2;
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

/// Drops the names that some other declaration gives another meaning.
void keep_unambiguous(const Tree& tree, ByName& names) {
  for (const FileId id : resolve::parsed_files(tree)) {
    const CppStructure& file = *tree.files[id].facts.cpp;
    for (const Symbol& other : file.symbols) {
      const auto entry = names.find(other.name);
      if (entry == names.end()) continue;
      const Symbol& symbol = *entry->second.symbol;
      const bool both_say_so = other.has(Symbol::kDeprecated) && symbol.has(Symbol::kDeprecated);
      if (&other != &symbol && !both_say_so && !is_same_entity(other, symbol, file))
        names.erase(entry);
    }
  }
}

/// Whether the token names the symbol, and not a variable, a member or a library's namesake.
bool is_use(const NameUse& use, std::string_view qualifier, const Symbol& symbol) {
  if (symbol.kind == SymbolKind::kMethod)
    return use.after == NameUse::After::kParenthesis && use.before != NameUse::Before::kOther;
  if (!qualifier.empty() &&
      !contains("::" + symbol.qualified_name, "::" + std::string(qualifier) + "::"))
    return false;
  return use.before != NameUse::Before::kMemberAccess &&
         (!symbol.is_callable() || use.after != NameUse::After::kOther);
}

void add_uses(const File& file, FileId id, const ByName& wanted, const StringSet& deprecated,
              Rows& rows) {
  std::vector<bool> is_excused(file.facts.lines + 2);
  const auto excuse = [&](const Symbol& symbol) {
    const int last = std::min(symbol.end_line, file.facts.lines);
    for (int line = symbol.first_line; line <= last; ++line) is_excused[line] = true;
  };
  // What is deprecated itself may use what is deprecated.
  const std::vector<Symbol>& symbols = file.facts.cpp->symbols;
  for (const Deprecation& own : file.facts.marks->deprecations) {
    if (own.symbol == Deprecation::kWholeFile) return;
    excuse(symbols[own.symbol]);
  }
  for (const Symbol& symbol : symbols) {
    const bool implements =
        symbol.is_callable() && (deprecated.contains(symbol.qualified_name) ||
                                 deprecated.contains(resolve::outer_scope(symbol.qualified_name)));
    if (implements || wanted.contains(symbol.name)) excuse(symbol);
  }
  const std::vector<std::string_view> identifiers = split(file.facts.cpp->identifiers, ' ');
  std::map<size_t, std::vector<int>> lines;
  file.facts.name_uses->for_each(file.facts.cpp->identifiers, [&](auto name, NameUse use) {
    const auto entry = wanted.find(name);
    if (entry == wanted.end() || is_excused[std::min(use.line, file.facts.lines)]) return;
    const std::string_view qualifier = use.qualifier == 0 ? "" : identifiers[use.qualifier - 1];
    if (is_use(use, qualifier, *entry->second.symbol)) lines[entry->second.id].push_back(use.line);
  });
  for (const auto& [deprecation, uses] : lines) {
    const Symbol* user = file.facts.cpp->symbol_at(uses.front());
    rows.add(table::DeprecatedUse{.line = uses.front(),
                                  .symbol = user ? user->qualified_name : "",
                                  .uses = uses.size(),
                                  .deprecation_id = deprecation,
                                  .file_id = id});
  }
}

StringSet functions_without_advice(const Tree& tree) {
  StringSet names;
  for (const FileId id : resolve::parsed_files(tree)) {
    const File& file = tree.files[id];
    for (const Deprecation& found : file.facts.marks->deprecations) {
      if (found.names_replacement || found.symbol == Deprecation::kWholeFile) continue;
      const Symbol& symbol = file.facts.cpp->symbols[found.symbol];
      if (file.role == Role::kSource && symbol.is_callable()) names.insert(symbol.qualified_name);
    }
  }
  return names;
}

/// The deprecated functions whose body tells its caller, in a message, what to use instead.
StringSet find_advising_definitions(const Tree& tree) {
  const StringSet wanted = functions_without_advice(tree);
  StringSet advising;
  if (wanted.empty()) return advising;
  for (const FileId id : resolve::parsed_files(tree)) {
    const std::vector<int>& lines = tree.files[id].facts.marks->advice_lines;
    if (lines.empty()) continue;
    for (const Symbol& symbol : tree.files[id].facts.cpp->symbols) {
      if (!symbol.has(Symbol::kDefinition) || !wanted.contains(symbol.qualified_name)) continue;
      const auto advice = std::ranges::lower_bound(lines, symbol.line);
      if (advice != lines.end() && *advice <= symbol.end_line)
        advising.insert(symbol.qualified_name);
    }
  }
  return advising;
}

}  // namespace

void want_deprecated_names(const Tree& tree, resolve::Mentions& mentions) {
  for (const FileId id : resolve::parsed_files(tree)) {
    const File& file = tree.files[id];
    for (const Deprecation& deprecation : file.facts.marks->deprecations) {
      if (file.role != Role::kSource || deprecation.symbol == Deprecation::kWholeFile) continue;
      mentions.try_emplace(file.facts.cpp->symbols[deprecation.symbol].name);
    }
  }
}

void add_deprecations(const Context& context, const resolve::Mentions& mentions, Rows& rows) {
  const Tree& tree = context.tree;
  const StringSet advised = find_advising_definitions(tree);
  ByName names;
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
      const size_t id = rows.add(table::Deprecation{
          .line = found.line,
          .symbol = symbol.qualified_name,
          .kind = name_of(symbol.kind),
          .note = found.note,
          .names_replacement = found.names_replacement || advised.contains(symbol.qualified_name),
          .file_id = home});
      qualified_names.insert(symbol.qualified_name);
      if (is_distinctive(symbol) && !reads_setting(symbol, fields))
        names.try_emplace(symbol.name, Deprecated{id, home, &symbol});
    }
  }
  keep_unambiguous(tree, names);
  resolve::Reach includers = resolve::Reach::backwards(*context.includes);
  std::map<FileId, ByName> suspects;
  for (const auto& [name, deprecated] : names) {
    for (const FileId user : mentions.find(name)->second) {
      if (!may_use(tree, user, deprecated.home) || !includers.reaches(deprecated.home, user))
        continue;
      if (suspects[user].size() < kMaxNamesInFile) suspects[user][name] = deprecated;
    }
  }
  for (const auto& [user, wanted] : suspects)
    add_uses(tree.files[user], user, wanted, qualified_names, rows);
}

}  // namespace assay::analyze
