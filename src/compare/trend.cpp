#include "compare/trend.h"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>
#include <re2/re2.h>

#include "assay/error.h"
#include "compare/api/changes.h"
#include "compare/api/surface.h"
#include "compare/cells.h"
#include "model/language.h"
#include "scan/scanner.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::compare {
namespace {

/// Parts compare by class first: a pre-release's word, the end of the name, other words, numbers.
using VersionPart = std::tuple<int, size_t, std::string>;

std::vector<VersionPart> version_parts(std::string_view name) {
  static const RE2 part(R"(0*(\d+)|([a-z]+))");
  const std::string lower = to_lower(name);
  re2::StringPiece rest = lower;
  std::vector<VersionPart> parts;
  for (std::string number, word; RE2::FindAndConsume(&rest, part, &number, &word);) {
    if (!number.empty()) {
      parts.emplace_back(3, number.size(), number);
    } else if (word != "v") {
      const bool is_later = is_one_of(word, {"post", "p", "patch", "sp", "hotfix", "fix"});
      parts.emplace_back(is_later ? 2 : 0, word == "dev" ? 0 : 1, word);
    }
  }
  parts.emplace_back(1, 0, "");
  return parts;
}

void sort_versions(std::vector<std::string>& names) {
  static const RE2 version(R"([vV]\d+|[^~^@]*\d\.\d[^~^@]*)");
  std::vector<std::string*> places;
  std::vector<std::string> versions;
  for (std::string& name : names) {
    if (!RE2::FullMatch(name, version)) continue;
    places.push_back(&name);
    versions.push_back(name);
  }
  std::ranges::sort(versions, precedes_in_version);
  for (size_t i = 0; i < places.size(); ++i) *places[i] = versions[i];
}

std::vector<std::string> name_releases(const git::Repository& repository, const std::string& tags,
                                       const std::vector<std::string>& revisions) {
  std::vector<std::string> names =
      tags.empty() ? std::vector<std::string>() : repository.tags(tags);
  if (!tags.empty() && names.empty()) throw Error(fmt::format("no tag matches '{}'", tags));
  std::ranges::sort(names, precedes_in_version);
  for (const std::string& revision : revisions) {
    if (std::ranges::count(names, revision) == 0) names.push_back(revision);
  }
  if (names.empty()) throw Error("name the revisions to follow, or give --tags GLOB");
  sort_versions(names);
  return names;
}

bool has_cpp(const git::Source& source, const std::string& subfolder) {
  return std::ranges::any_of(source.entries(), [&](const git::Entry& entry) {
    return entry.kind == git::Entry::Kind::kFile && is_under(entry.path, subfolder) &&
           is_c_family(language_of(entry.path));
  });
}

std::vector<Series> collect_series(const std::vector<Summary>& releases) {
  std::vector<Series> all;
  const auto set = [&](Series::Kind kind, const std::string& name, size_t release,
                       std::optional<double> value) {
    auto series = std::ranges::find_if(
        all, [&](const Series& known) { return known.kind == kind && known.name == name; });
    if (series == all.end()) {
      const auto after_kind = std::ranges::upper_bound(all, kind, {}, &Series::kind);
      series = all.insert(after_kind, {kind, name, decltype(Series::values)(releases.size())});
    }
    series->values[release] = value;
  };
  for (size_t i = 0; i < releases.size(); ++i) {
    const Summary& release = releases[i];
    set(Series::Kind::kScore, "total", i, release.score);
    for (const DimensionSummary& dimension : release.dimensions) {
      set(Series::Kind::kScore, dimension.id, i, dimension.score);
    }
    for (const Measure& measure : release.measures) {
      set(Series::Kind::kMeasure, measure.name, i, measure.value);
    }
    for (const RuleSummary& rule : release.rules) {
      if (rule.severity != "strength") set(Series::Kind::kRule, rule.id, i, rule.findings);
    }
  }
  return all;
}

/// The first release has nothing to be compared with.
void add_cell_measures(const std::vector<OperatorCells>& tables, std::vector<Summary>& releases) {
  if (std::ranges::all_of(tables, [](auto& table) { return table.cells.empty(); })) return;
  for (size_t i = 0; i < tables.size(); ++i) {
    const auto add = [&](const char* name, size_t count) {
      releases[i].measures.push_back({name, static_cast<double>(count)});
    };
    add("kernel cells", tables[i].cells.size());
    if (i == 0) continue;
    add("cells gained", tables[i].cells_beyond(tables[i - 1]));
    add("cells lost", tables[i - 1].cells_beyond(tables[i]));
    add("operators gained", tables[i].names_beyond(tables[i - 1]));
    add("operators lost", tables[i - 1].names_beyond(tables[i]));
  }
}

void add_api_measures(const Surface& before, const Surface& after, Summary& release) {
  const ApiDiff api = compare_api(before, after);
  if (!api.unknown.empty()) return;
  const auto add = [&](const char* name, auto counts) {
    const auto is_counted = [&](const ApiChange& one) { return !one.follows_owner && counts(one); };
    release.measures.push_back(
        {name, static_cast<double>(std::ranges::count_if(api.changes, is_counted))});
  };
  add("API breaks", [](const ApiChange& one) { return one.is_breaking; });
  add("API additions", [](const ApiChange& one) { return one.change == "added"; });
}

/// Of the last of the releases, which `after` shows.
Explanation explain_release(const git::Repository& repository, const std::vector<Summary>& releases,
                            const store::Database& before, const store::Database& after) {
  constexpr size_t kFilesKept = 20;
  const Summary& old = releases[releases.size() - 2];
  if (!old.score || !releases.back().score) return {};
  Explanation moves = explain_by_measures(old, releases.back());
  const auto old_files = repository.open_commit(old.revision);
  const auto new_files = repository.open_commit(releases.back().revision);
  explain_by_files(before, after, Movement(*old_files, *new_files), moves);
  for (MeasurePart& part : moves) part.keep_files(kFilesKept);
  return moves;
}

}  // namespace

bool precedes_in_version(std::string_view a, std::string_view b) {
  return std::pair(version_parts(a), a) < std::pair(version_parts(b), b);
}

Trend follow_trend(scan::Scanner& scanner, const std::string& tags,
                   const std::vector<std::string>& revisions) {
  const scan::Location& location = scanner.location();
  if (!location.repository) throw Error(location.root + " is not a git repository");
  const git::Repository& repository = *location.repository;
  Trend trend;
  std::vector<std::string> names;
  std::pair<int64_t, std::string> newest;
  for (const std::string& name : name_releases(repository, tags, revisions)) {
    const git::CommitSummary commit = repository.resolve(name);
    if (!has_cpp(*repository.open_commit(commit.id), location.subfolder)) {
      trend.notices.push_back(name + " is left out: it has no C or C++ source.");
      continue;
    }
    if (names.empty() || commit.time >= newest.first) newest = {commit.time, name};
    names.push_back(name);
  }
  if (names.empty()) throw Error("none of these revisions has C or C++ source");

  const scan::UserPolicy policy = scanner.policy_at({newest.second});
  scanner.expect(names);
  std::vector<OperatorCells> tables;
  HeaderReader header_reader;
  std::optional<Surface> previous_api;
  std::optional<store::RevisionId> previous;
  for (const std::string& name : names) {
    const store::RevisionId revision = scanner.scan({name}, policy);
    const store::Database database = store::open_reader(location.index_path, revision);
    trend.releases.push_back(read_summary(database, name));
    tables.push_back(read_operator_cells(database));
    const auto files = repository.open_commit(trend.releases.back().revision);
    Surface surface(database, *files);
    surface.read_headers(*files, header_reader);
    if (previous_api) {
      surface.align_with(*previous_api);
      add_api_measures(*previous_api, surface, trend.releases.back());
    }
    previous_api = std::move(surface);
    trend.moves.emplace_back();
    if (previous) {
      trend.moves.back() = explain_release(
          repository, trend.releases, store::open_reader(location.index_path, *previous), database);
    }
    previous = revision;
  }
  add_cell_measures(tables, trend.releases);
  collect_notices(trend.releases, trend.notices);
  trend.series = collect_series(trend.releases);
  return trend;
}

}  // namespace assay::compare
