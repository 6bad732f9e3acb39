#include "rules/known_names.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "assay/error.h"
#include "rules/sql_header.h"
#include "support/path.h"
#include "support/resources.h"
#include "support/text.h"

namespace assay::rules {
namespace {

constexpr size_t kNearNames = 5;

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced = diagonal + (letter == b[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

/// As many of a qualified name's last parts as `wanted` has.
std::string_view ending_like(std::string_view name, std::string_view wanted) {
  auto colons = std::ranges::count(wanted, ':');
  for (size_t at = name.size(); at > 0; --at) {
    if (name[at - 1] == ':' && colons-- == 0) return name.substr(at);
  }
  return name;
}

/// Misspellings first, then names that hold the wanted one.
std::vector<std::string> near_names(store::Statement& names, const std::string& name) {
  const std::string wanted = to_lower(name);
  const size_t tolerance = 1 + (wanted.size() / 5);
  std::set<std::pair<size_t, std::string>> ranked;
  while (names.step()) {
    const std::string known = to_lower(names.text(0));
    size_t rank = tolerance + (contains(known, wanted) ? 1 : 2);
    for (const std::string_view form :
         {std::string_view(known), file_name(known), ending_like(known, wanted)}) {
      if (form.size() > wanted.size() + tolerance || wanted.size() > form.size() + tolerance)
        continue;
      if (const size_t distance = edit_distance(form, wanted); distance <= tolerance)
        rank = std::min(rank, distance);
    }
    if (rank <= tolerance + 1) ranked.emplace(rank, names.text(0));
    if (ranked.size() > kNearNames) ranked.erase(std::prev(ranked.end()));
  }
  std::vector<std::string> near;
  near.reserve(ranked.size());
  for (const auto& entry : ranked) near.push_back(entry.second);
  return near;
}

SqlFile kind_of_name(std::string_view kind) {
  for (const Resource& file : resources_under("queries/names")) {
    if (stem(file.name) == kind) return parse_sql_file(file.content, std::string(file.name));
  }
  throw Error(fmt::format("queries/names has no kind '{}'", kind));
}

}  // namespace

void require_known(const store::Database& database, std::string_view kind,
                   const std::string& name) {
  const SqlFile source = kind_of_name(kind);
  std::string_view script = source.sql;
  store::Statement match = database.prepare_next(script).value();
  if (match.with(name).step()) {
    if (!match.is_null(0)) throw Error(match.text(0));
    return;
  }
  store::Statement names = database.prepare_next(script).value();
  const std::vector<std::string> near = near_names(names, name);
  throw Error(fmt::format(
      "this revision has no {} '{}'; {}", source.required("noun"), name,
      near.empty() ? source.required("hint") : fmt::format("did you mean {}?", join(near, ", "))));
}

}  // namespace assay::rules
