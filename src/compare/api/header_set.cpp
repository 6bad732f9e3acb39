#include "compare/api/header_set.h"

#include <algorithm>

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
  std::vector<std::string> open;
  for (auto row = database.query("SELECT path, spelling, origin FROM public_headers");
       row.step();) {
    spellings.emplace(open.emplace_back(row.text(0)), row.text(1));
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

  const auto is_public_template = [&](const std::string& path) {
    const auto is_private = [&](auto part) { return private_names.contains(to_lower(part)); };
    return std::ranges::none_of(split(path, '/'), is_private) &&
           !database.query(kExcluded, path).step();
  };
  StringMap<std::vector<std::string>> edges;
  StringMap<std::vector<std::string>> sure_edges;
  for (auto row = database.query(kEdges); row.step();) {
    const std::string& target = edges[row.text(0)].emplace_back(row.text(1));
    if (resolve::count_demands(row.text(3)) == 0) sure_edges[row.text(0)].push_back(target);
    if (row.is_null(2) || !is_header(row.text(2))) continue;
    outputs.emplace(target, row.text(2));
    paths.insert(target);
    if (origin != "declared" && spellings.contains(row.text(0)) && is_public_template(target))
      spellings.emplace(target, row.text(2));
  }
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
  optional = optional_headers(reached, std::move(sure_edges));
}

}  // namespace assay::compare
