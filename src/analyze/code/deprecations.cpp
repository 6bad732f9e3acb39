#include <algorithm>
#include <map>

#include <re2/re2.h>

#include "analyze/code/steps.h"
#include "extract/cpp/tokens.h"
#include "model/code_marks.h"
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
bool is_use(std::span<const extract::Token> code, size_t i, const Symbol& symbol) {
  const auto text = [&](size_t k) { return k < code.size() ? code[k].text : std::string_view(); };
  const bool is_member = is_one_of(text(i - 1), {".", "->"});
  if (code[i].is_disabled || is_one_of(text(i - 1), {"class", "struct"})) return false;
  if (text(i - 1) == "::" && is_one_of(text(i - 2), {"std", "boost"})) return false;
  if (symbol.kind == SymbolKind::kMethod) {
    return text(i + 1) == "(" && (is_member || text(i - 1) == "::");
  }
  return !is_member && (!symbol.is_callable() || is_one_of(text(i + 1), {"(", "<"}));
}

void add_uses(const File& file, FileId id, std::span<const extract::Token> code,
              const ByName& wanted, const StringSet& deprecated, Rows& rows) {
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
  std::map<size_t, std::vector<int>> lines;
  for (size_t i = 0; i < code.size(); ++i) {
    const auto entry = wanted.find(code[i].text);
    if (entry == wanted.end() || is_excused[std::min(code[i].line, file.facts.lines)]) continue;
    if (is_use(code, i, *entry->second.symbol)) lines[entry->second.id].push_back(code[i].line);
  }
  for (const auto& [deprecation, uses] : lines) {
    const Symbol* user = file.facts.cpp->symbol_at(uses.front());
    rows.add(table::DeprecatedUse{.line = uses.front(),
                                  .symbol = user ? user->qualified_name : "",
                                  .uses = uses.size(),
                                  .deprecation_id = deprecation,
                                  .file_id = id});
  }
}

/// The cached facts hold no line for a name, so the few files that name one are read again.
void add_symbol_uses(const Tree& tree, const std::map<FileId, ByName>& suspects,
                     const StringSet& deprecated, Rows& rows) {
  constexpr size_t kBatchSize = 64;
  for (auto next = suspects.begin(); next != suspects.end();) {
    auto suspect = next;
    std::vector<std::string> texts;
    for (; next != suspects.end() && texts.size() < kBatchSize; ++next) {
      texts.emplace_back(without_bom(tree.read(tree.files[next->first].path).value_or("")));
    }
    const std::vector<std::string_view> sources(texts.begin(), texts.end());
    for (const extract::TokenizedFile& tokens : extract::tokenize(sources)) {
      add_uses(tree.files[suspect->first], suspect->first, tokens.code, suspect->second, deprecated,
               rows);
      ++suspect;
    }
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
  static const RE2 kAdvice(R"("(?i).*(instead|please use|recommend|replaced|in favou?r|请使用))",
                           RE2::Latin1);
  const StringSet wanted = functions_without_advice(tree);
  StringSet advising;
  if (wanted.empty()) return advising;
  for (const FileId id : resolve::parsed_files(tree)) {
    std::string text;
    std::vector<std::string_view> lines;
    int last_read = 0;
    for (const Symbol& symbol : tree.files[id].facts.cpp->symbols) {
      if (!symbol.has(Symbol::kDefinition) || !wanted.contains(symbol.qualified_name)) continue;
      if (last_read == 0) {
        text = tree.read(tree.files[id].path).value_or("");
        lines = split_lines(text);
      }
      const int last = std::min(symbol.end_line, static_cast<int>(lines.size()));
      for (int line = std::max(symbol.line, last_read + 1); line <= last; ++line) {
        if (RE2::PartialMatch(lines[line - 1], kAdvice)) advising.insert(symbol.qualified_name);
      }
      last_read = std::max(last_read, symbol.end_line);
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
  add_symbol_uses(tree, suspects, qualified_names, rows);
}

}  // namespace assay::analyze
