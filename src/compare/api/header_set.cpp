#include "compare/api/header_set.h"

#include <algorithm>

#include <re2/re2.h>

#include "model/language.h"
#include "resolve/macros/macro_table.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::compare {
namespace {

/// Each include with its file, or with the one template that makes a header of that name.
constexpr const char* kEdges = R"(
WITH templates AS MATERIALIZED (
  SELECT file_name(output) AS name, min(generator) AS path FROM generated_files
  WHERE how = 'template' AND generator NOT NULL GROUP BY 1 HAVING count(DISTINCT generator) = 1)
SELECT f.path, coalesce(i.target, t.path), iif(i.target IS NULL, i.spelling, NULL), i.guard
FROM files f CROSS JOIN includes i USING (file_id)
LEFT JOIN templates t ON i.resolution = 'generated' AND t.name = file_name(i.spelling)
WHERE f.is_header AND (i.target_id NOT NULL OR t.path NOT NULL) ORDER BY i.include_id)";

constexpr const char* kTemplates = R"(
SELECT generator, output FROM generated_files WHERE how = 'template' AND generator NOT NULL
ORDER BY 1, 2)";

constexpr const char* kPrivateNames = R"(
SELECT lower(n.value) FROM settings s,
  json_each(s.value, iif(s.key = 'api', '$.private_names', '$.private_folders')) n
WHERE s.key IN ('api', 'layout'))";

constexpr const char* kExcluded = R"(
SELECT 1 FROM settings s, json_each(s.value, '$.exclude') n
WHERE s.key = 'api' AND matches_glob(?, n.value))";

StringSet optional_headers(const std::map<std::string, HeaderSet::Header>& reached,
                           StringMap<std::vector<std::string>> sure_edges) {
  StringSet optional;
  for (const auto& [path, header] : reached)
    optional.insert(header.includes.begin(), header.includes.end());
  std::vector<std::string> open;
  for (const auto& [path, header] : reached) {
    if (!optional.contains(path)) open.push_back(path);
  }
  for (size_t next = 0; next < open.size(); ++next) {
    for (const std::string& target : sure_edges[open[next]]) {
      if (optional.erase(target) != 0) open.push_back(target);
    }
  }
  return optional;
}

}  // namespace

HeaderSet::HeaderSet(const store::Database& database, const git::Source& source) {
  for (auto row = database.query(
           "SELECT path, spelling, origin FROM public_headers WHERE origin <> 'elsewhere'");
       row.step();) {
    spellings.emplace(row.text(0), row.text(1));
    origin = row.text(2);
  }
  StringSet skipped;
  for (auto row = database.query("SELECT path, status FROM files WHERE is_header"); row.step();) {
    paths.insert(row.text(0));
    if (row.text(1) != "indexed") unread.insert(row.text(0));
    if (row.text(1) == "skipped") skipped.insert(row.text(0));
  }
  for (auto row = database.query(kPrivateNames); row.step();) private_names.insert(row.text(0));
  for (auto row = database.query("SELECT path, iif(kind = 'file', 0, line) FROM deprecations");
       row.step();)
    deprecated.emplace(row.text(0), row.integer(1));

  const StringMap<std::string> links = follow_links(source);
  Edges edges;
  Edges sure_edges;
  for (auto row = database.query(kEdges); row.step();) {
    const auto link = links.find(row.text(1));
    const std::string& target =
        edges[row.text(0)].emplace_back(link == links.end() ? row.text(1) : link->second);
    if (resolve::count_demands(row.text(3)) == 0) sure_edges[row.text(0)].push_back(target);
    if (row.is_null(2) || !is_header(row.text(2))) continue;
    outputs.emplace(target, row.text(2));
    paths.insert(target);
    if (origin != "declared" && spellings.contains(row.text(0)) && may_be_public(database, target))
      spellings.emplace(target, row.text(2));
  }
  add_templates(database, source, edges);
  reach(source, skipped, std::move(edges));
  optional = optional_headers(reached, std::move(sure_edges));
  for (const std::string& path : paths) private_folders.emplace(parent_folder(path));
  for (const auto& [path, spelling] : spellings)
    private_folders.erase(std::string(parent_folder(path)));
}

bool HeaderSet::may_be_public(const store::Database& database, const std::string& path) const {
  const auto is_private = [&](auto part) { return private_names.contains(to_lower(part)); };
  return std::ranges::none_of(split(path, '/'), is_private) &&
         !database.query(kExcluded, path).step();
}

/// A public header that is a symbolic link gives its spelling to its target. Returns the targets.
StringMap<std::string> HeaderSet::follow_links(const git::Source& source) {
  StringMap<std::string> targets;
  for (const auto& [path, spelling] : spellings) {
    const git::Entry* entry = source.find(path);
    if (entry == nullptr || entry->kind != git::Entry::Kind::kSymlink) continue;
    const auto target = resolve_path(parent_folder(path), source.read(*entry).bytes);
    const git::Entry* file = target && paths.contains(*target) ? source.find(*target) : nullptr;
    if (file != nullptr && file->kind == git::Entry::Kind::kFile) targets.emplace(path, *target);
  }
  for (const auto& [path, spelling] : std::map(spellings)) {
    const auto target = targets.find(path);
    if (target == targets.end()) continue;
    spellings.emplace(target->second, spelling);
    spellings.erase(path);
  }
  return targets;
}

/// A template is public if it makes `lib/a.h` and lies in a folder `lib` of public headers only.
void HeaderSet::add_templates(const store::Database& database, const git::Source& source,
                              Edges& edges) {
  if (origin == "declared") return;
  StringMap<bool> is_all_public;
  for (const std::string& path : paths) {
    if (outputs.contains(path)) continue;
    is_all_public.try_emplace(std::string(parent_folder(path)), true).first->second &=
        spellings.contains(path);
  }
  std::vector<const git::Entry*> added;
  for (auto row = database.query(kTemplates); row.step();) {
    const std::string path = row.text(0);
    const std::string output = row.text(1);
    const auto folder = is_all_public.find(parent_folder(path));
    const std::string name(file_name(parent_folder(output)));
    const git::Entry* entry = source.find(path);
    if (!is_header(output) || folder == is_all_public.end() || !folder->second || name.empty() ||
        name != file_name(folder->first) || entry == nullptr || !may_be_public(database, path))
      continue;
    const std::string spelling =
        name == "include" ? std::string(file_name(output)) : path_in(name, file_name(output));
    outputs.emplace(path, spelling);
    spellings.emplace(path, spelling);
    paths.insert(path);
    added.push_back(entry);
  }
  for (const git::Entry* entry : added)
    read_template(entry->path, source.read(*entry).bytes, edges);
}

/// The index has no includes of a template. A placeholder that fills a line may open a namespace,
/// so neither the template nor what it then includes has known names.
void HeaderSet::read_template(const std::string& path, std::string_view text, Edges& edges) {
  static const RE2 placeholder(R"(\s*@\w+@\s*)", RE2::Latin1);
  static const RE2 include(R"(^\s*#\s*include\s*["<]([^">]+))", RE2::Latin1);
  const std::string_view folder = parent_folder(path);
  bool is_scope_known = true;
  for (const std::string_view line : split_lines(text)) {
    is_scope_known = is_scope_known && !RE2::FullMatch(line, placeholder);
    std::string spelling;
    if (!RE2::PartialMatch(line, include, &spelling)) continue;
    std::string target = path_in(folder, file_name(spelling));
    if (!path_ends_with(target, spelling)) continue;
    if (!spellings.contains(target)) target += extension(path);
    if (!spellings.contains(target)) continue;
    edges[path].push_back(target);
    if (!is_scope_known) unread.insert(target);
  }
  if (is_scope_known) return;
  unread.insert(path);
  // In another revision the header itself may stand there.
  unread.insert(path_in(folder, file_name(outputs.at(path))));
}

void HeaderSet::reach(const git::Source& source, const StringSet& skipped, Edges edges) {
  std::vector<std::string> open;
  open.reserve(spellings.size());
  for (const auto& [path, spelling] : spellings) open.push_back(path);
  while (!open.empty()) {
    const auto [header, is_new] = reached.try_emplace(open.back());
    open.pop_back();
    if (!is_new) continue;
    const git::Entry* entry = source.find(header->first);
    if (entry != nullptr && entry->kind == git::Entry::Kind::kFile &&
        !skipped.contains(entry->path))
      header->second.blob = entry->id;
    header->second.includes = std::move(edges[header->first]);
    open.insert(open.end(), header->second.includes.begin(), header->second.includes.end());
  }
}

}  // namespace assay::compare
