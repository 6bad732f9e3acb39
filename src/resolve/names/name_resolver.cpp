#include "resolve/names/name_resolver.h"

#include <algorithm>

#include "model/code_marks.h"
#include "model/cpp_structure.h"
#include "model/text_facts.h"
#include "resolve/python/python_index.h"
#include "resolve/symbols/name_table.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

using Outcome = DocResolution::Outcome;

constexpr size_t kMaxSimilarFiles = 3;
constexpr size_t kMaxScopesOfAName = 16;
constexpr int kMaxDeclarationsOfAHome = 4;

std::string_view qualifier_of(std::string_view name) {
  const size_t colons = name.rfind("::");
  return colons == std::string_view::npos ? "" : last_name_part(name.substr(0, colons));
}

std::string_view outermost_of(std::string_view name) {
  return contains(name, "::") ? name.substr(0, name.find(':')) : "";
}

void for_each_word(std::string_view text, const auto& visit) {
  for (const char *at = text.data(), *end = at + text.size(); at != end;) {
    const char* start = std::find_if(at, end, is_word_char);
    at = std::find_if_not(start, end, is_word_char);
    visit(std::string_view(start, at));
  }
}

/// Calls `visit` with a digest of the name, and of the name without each of its words in turn. Two
/// names that share one differ by their letter case or by one word.
void for_each_likeness(std::string_view name, const auto& visit) {
  const std::vector<std::string> words = name_words(name);
  for (size_t omitted = words.size() < 3 ? words.size() : 0; omitted <= words.size(); ++omitted) {
    uint64_t digest = 0;
    for (size_t at = 0; at < words.size(); ++at) {
      if (at != omitted) digest = hash64(words[at], digest);
    }
    visit(digest);
  }
}

}  // namespace

NameResolver::NameResolver(const Context& context, const std::vector<std::string_view>& names)
    : context_(context) {
  for (const std::string_view name : names) {
    if (contains(name, ".")) continue;
    entries_.try_emplace(last_name_part(name));
    if (!contains(name, "::")) continue;
    entries_.try_emplace(qualifier_of(name));
    entries_.try_emplace(outermost_of(name));
  }
  for (auto& [name, entry] : entries_) read_declarations(name, entry);
  // A name from outside the tree is declared nowhere, and build files and schemas have names too.
  find_spellings(/*wants_cpp=*/true);
  if (has_missing_names()) find_spellings(/*wants_cpp=*/false);
  if (has_missing_names()) find_similar_names();
}

void NameResolver::read_declarations(std::string_view name, Entry& entry) const {
  for (const SymbolId id : context_.symbols->names->declarations(name)) {
    const Symbol& symbol = id.in(context_.tree);
    if (symbol.has(Symbol::kConstructor)) continue;
    const File& file = context_.tree.files[id.file];
    const bool in_header = is_header(file.path);
    const bool is_scope = symbol.kind <= SymbolKind::kEnum || symbol.kind == SymbolKind::kTypeAlias;
    if (is_scope && entry.scopes.size() <= kMaxScopesOfAName &&
        (!symbol.is_record() || symbol.has(Symbol::kDefinition))) {
      entry.scopes.push_back(id);
    }
    if (entry.declarations++ == 0 || (in_header && !entry.has_current_declaration)) {
      entry.declared_in = id.file;
    }
    if (!in_header) continue;
    const bool is_deprecated = symbol.has(Symbol::kDeprecated) && file.is_hand_written();
    (is_deprecated ? entry.is_deprecated : entry.has_current_declaration) = true;
  }
}

void NameResolver::find_spellings(bool wants_cpp) {
  std::unordered_map<std::string_view, Entry*> wanted;
  for (auto& [name, entry] : entries_) {
    if (!entry.declared_in && !entry.used_in) wanted.emplace(name, &entry);
  }
  for (FileId id = 0; id < context_.tree.files.size() && !wanted.empty(); ++id) {
    const File& file = context_.tree.files[id];
    const SyntaxFacts& facts = file.facts;
    const bool is_other = !facts.cpp && facts.text && file.language != Language::kUnknown;
    if (wants_cpp ? !facts.cpp : !is_other) continue;
    const auto note_use = [&](std::string_view word) {
      if (const auto found = wanted.extract(word)) found.mapped()->used_in = id;
    };
    for_each_word(wants_cpp ? facts.cpp->identifiers : facts.text->words, note_use);
    if (wants_cpp && facts.marks) for_each_word(facts.marks->quoted_names, note_use);
  }
}

void NameResolver::find_similar_names() {
  std::unordered_multimap<uint64_t, std::string_view> wanted;
  for (const auto& [name, entry] : entries_) {
    const std::string_view missing = name;
    if (!is_missing(missing)) continue;
    for_each_likeness(missing, [&](uint64_t digest) { wanted.emplace(digest, missing); });
  }
  for (FileId id = 0; id < context_.tree.files.size(); ++id) {
    const File& file = context_.tree.files[id];
    if (!file.facts.cpp || file.role != Role::kSource || !is_header(file.path)) continue;
    for (const Symbol& symbol : file.facts.cpp->symbols) {
      if (symbol.kind == SymbolKind::kField || symbol.has(Symbol::kConstructor)) continue;
      for_each_likeness(symbol.name, [&](uint64_t digest) {
        for (auto [match, end] = wanted.equal_range(digest); match != end; ++match) {
          if (is_macro_case(match->second) == is_macro_case(symbol.name)) {
            similar_[match->second].push_back(id);
          }
        }
      });
    }
  }
}

bool NameResolver::is_missing(std::string_view name) const {
  const Entry& entry = entries_.at(name);
  return !entry.declared_in && !entry.used_in && !context_.python->defines(name);
}

bool NameResolver::has_missing_names() const {
  return std::ranges::any_of(entries_, [&](const auto& entry) { return is_missing(entry.first); });
}

DocResolution NameResolver::resolve_python(std::string_view dotted) const {
  const PythonTarget target = context_.python->find(dotted);
  if (target.exists == Existence::kUnknown) return {};
  if (target.exists == Existence::kNo) return {Outcome::kMissing, {}, {}};
  return {target.is_deprecated ? Outcome::kDeprecated : Outcome::kFound,
          target.file ? context_.tree.files[*target.file].path : std::string(target.folder),
          {}};
}

ClassMembers NameResolver::members_meant(std::string_view name) const {
  if (!contains(name, "::") || contains(name, ".")) return {};
  const std::vector<SymbolId>& scopes = entries_.at(qualifier_of(name)).scopes;
  if (scopes.size() > kMaxScopesOfAName) return {};
  return find_members(context_, scopes, name);
}

std::optional<FileId> NameResolver::class_that_lacks(std::string_view name) const {
  const std::optional<FileId> file = members_meant(name).lacking;
  return file && !is_missing(last_name_part(name)) ? file : std::nullopt;
}

DocResolution NameResolver::resolve(std::string_view name) const {
  if (contains(name, ".")) return resolve_python(name);
  const Entry& entry = entries_.at(last_name_part(name));
  // The namespace of another library.
  const std::string_view scope = outermost_of(name);
  const bool is_foreign = !scope.empty() && is_lower(scope[0]) && !entries_.at(scope).declared_in;
  if (scope == "std" || is_foreign) return {Outcome::kExternal, {}, {}};
  const ClassMembers members = members_meant(name);
  if (!members.found.empty()) {
    const bool is_deprecated = std::ranges::all_of(members.found, [&](SymbolId one) {
      return one.in(context_.tree).has(Symbol::kDeprecated) &&
             context_.tree.files[one.file].is_hand_written();
    });
    return {is_deprecated ? Outcome::kDeprecated : Outcome::kFound,
            context_.tree.files[members.found.front().file].path,
            {}};
  }
  if (!members.lacking && !is_missing(last_name_part(name))) {
    const std::optional<FileId> file = entry.declared_in ? entry.declared_in : entry.used_in;
    const bool is_deprecated = entry.is_deprecated && !entry.has_current_declaration;
    return {is_deprecated ? Outcome::kDeprecated : Outcome::kFound,
            file ? context_.tree.files[*file].path : "",
            {}};
  }
  return {context_.tree.subfolder.empty() ? Outcome::kMissing : Outcome::kUnknown, {}, {}};
}

bool NameResolver::is_used_undeclared(std::string_view name) const {
  const auto found = entries_.find(name);
  if (found == entries_.end()) return false;
  const std::optional<FileId>& user = found->second.used_in;
  return user && context_.tree.files[*user].facts.cpp;
}

std::optional<FileId> NameResolver::home_of(std::string_view name) const {
  const auto found = entries_.find(last_name_part(name));
  if (found == entries_.end() || found->second.declarations > kMaxDeclarationsOfAHome) return {};
  return found->second.declared_in;
}

std::vector<FileId> NameResolver::likely_homes(std::string_view name) const {
  std::vector<FileId> homes;
  if (const std::optional<FileId> home = home_of(qualifier_of(name))) homes.push_back(*home);
  const auto similar = similar_.find(last_name_part(name));
  if (similar == similar_.end()) return homes;
  // The files with the most similar names first.
  std::vector<std::pair<ptrdiff_t, FileId>> ranked;
  const std::vector<FileId>& files = similar->second;
  for (auto run = files.begin(); run != files.end();) {
    const auto end = std::upper_bound(run, files.end(), *run);
    ranked.emplace_back(run - end, *run);
    run = end;
  }
  std::ranges::sort(ranked);
  ranked.resize(std::min(ranked.size(), kMaxSimilarFiles));
  for (const auto& [rank, file] : ranked) homes.push_back(file);
  return homes;
}

}  // namespace assay::resolve
