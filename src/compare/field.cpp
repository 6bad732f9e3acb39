#include "compare/field.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "assay/error.h"
#include "rules/unread.h"
#include "support/string_map.h"
#include "support/text.h"

namespace assay::compare {
namespace {

/// Leaves what describes the tree, and takes out what would score it otherwise than its rivals.
/// Returns whether there was any.
bool drop_own_scoring(scan::UserPolicy& policy) {
  const auto is_scoring = [](const config::Setting& setting) {
    return is_one_of(setting.key, {"weights", "measures", "rules", "rule_folders"});
  };
  if (std::erase_if(policy.settings.items, is_scoring) == 0) return false;
  // They may name its own rules.
  std::erase_if(policy.settings.items, [](const auto& each) { return each.key == "suppress"; });
  policy.rules.clear();
  policy.digest = hex_digest(policy.digest + " without its scoring");
  return true;
}

/// The repository's name where that tells it from the others, else the path as it was given.
std::vector<std::string> choose_labels(const std::vector<std::string>& paths,
                                       const scan::Options& options) {
  std::vector<std::string> names;
  StringSet places;
  for (const std::string& path : paths) {
    const scan::Location location = scan::locate(path, options.database);
    if (!places.insert(location.root + '\n' + location.subfolder).second)
      throw Error(fmt::format("{} is named twice; `assay diff` compares two revisions", path));
    names.push_back(location.name + (location.subfolder.empty() ? "" : "/" + location.subfolder));
  }
  return StringSet(names.begin(), names.end()).size() == names.size() ? names : paths;
}

void enter(const scan::Options& options, const std::string& label, Progress& progress,
           Field& field) {
  scan::Scanner scanner(options, progress);
  scan::UserPolicy policy = scanner.policy_at({});
  if (options.config.empty() && drop_own_scoring(policy)) {
    field.notices.push_back(label +
                            ": the weights, rules and suppressions of its assay.toml are not "
                            "applied, so that one policy scores all.");
  }
  const store::RevisionId revision = scanner.scan({}, policy);
  const store::Database database = store::open_reader(scanner.location().index_path, revision);
  auto facts = database.query(
      "SELECT own_lines, in_benchmark, (SELECT count(*) FROM risks) FROM revisions WHERE is_shown");
  facts.step();
  field.entrants.push_back({read_summary(database, label), options.path, facts.integer(0),
                            facts.integer(1) != 0, facts.integer(2)});
  field.operators.add(database, rules::why_unjudged(database).empty());
}

void add_measure_contests(const std::string& dimension, Field& field) {
  StringSet known;
  for (const Entrant& owner : field.entrants) {
    for (const MeasureSummary& share : owner.summary.shares) {
      if (share.dimension != dimension || !known.insert(share.id).second) continue;
      Contest contest{Contest::Kind::kMeasure, share.id, dimension, share.title, share.unit};
      contest.is_higher_better = share.scale.is_higher_better();
      for (const Entrant& entrant : field.entrants) {
        const MeasureSummary* found = entrant.summary.find_share(share.id);
        const MeasureSummary own = found == nullptr ? share.unmeasured() : *found;
        contest.results.push_back({own.score, own.bounds, own.sum, own.missing});
      }
      field.contests.push_back(std::move(contest));
    }
  }
}

void add_contests(Field& field) {
  Contest total{.id = "total", .title = "total"};
  for (const Entrant& entrant : field.entrants)
    total.results.push_back({entrant.summary.score, entrant.summary.bounds});
  field.contests.push_back(std::move(total));
  const std::vector<DimensionSummary>& dimensions = field.entrants.front().summary.dimensions;
  for (size_t d = 0; d < dimensions.size(); ++d) {
    const std::string& id = dimensions[d].id;
    Contest contest{Contest::Kind::kDimension, id, id, id};
    std::vector<std::string> unscored;
    for (const Entrant& entrant : field.entrants) {
      const DimensionSummary& own = entrant.summary.dimensions.at(d);
      contest.results.push_back({own.score, own.bounds, std::nullopt, own.missing});
      if (!own.score && entrant.summary.score) unscored.push_back(entrant.summary.label);
    }
    if (!unscored.empty() && unscored.size() < field.entrants.size()) {
      field.notices.push_back(
          fmt::format("{}: {} has no score, so the total is made of the other dimensions.",
                      join(unscored, ", "), id));
    }
    field.contests.push_back(std::move(contest));
    add_measure_contests(id, field);
  }
}

/// A small population is scored nearer to the median, so equal shares can have unequal scores.
bool has_better_share(const Contest& contest, size_t entrant, size_t other) {
  const std::optional<score::Sum>& own = contest.results[entrant].sum;
  const std::optional<score::Sum>& rival = contest.results[other].sum;
  if (!own || !rival) return true;
  const double lead = own->amount * rival->population - rival->amount * own->population;
  return contest.is_higher_better ? lead > 0 : lead < 0;
}

}  // namespace

std::vector<size_t> Contest::behind(size_t entrant) const {
  std::vector<size_t> others;
  const std::optional<double> low = results[entrant].bounds.low;
  for (size_t other = 0; low && other < results.size(); ++other) {
    // Ends that the reader sees as equal touch.
    constexpr double kTenths = 10;
    const std::optional<double> high = results[other].bounds.high;
    if (!high || std::round(*high * kTenths) >= std::round(*low * kTenths)) continue;
    if (has_better_share(*this, entrant, other)) others.push_back(other);
  }
  return others;
}

Field compare_repositories(const std::vector<std::string>& paths, scan::Options options,
                           Progress& progress) {
  if (paths.size() < 2) throw Error("compare needs two paths or more; `assay scan` scores one");
  // A wrong path fails here, before any time is spent on the others.
  const std::vector<std::string> labels = choose_labels(paths, options);
  Field field;
  std::vector<Summary> summaries;
  for (size_t i = 0; i < paths.size(); ++i) {
    options.path = paths[i];
    enter(options, labels[i], progress, field);
    Entrant& entrant = field.entrants.back();
    const Summary& first = field.entrants.front().summary;
    if (first.score && entrant.summary.score)
      entrant.against_first = explain_by_measures(first, entrant.summary);
    summaries.push_back({.label = labels[i], .notices = entrant.summary.notices});
    if (entrant.summary.score && !entrant.is_in_benchmark) {
      summaries.back().notices.emplace_back(
          "A tree this small is outside the benchmark, so its scores are rough.");
    }
  }
  add_contests(field);
  collect_notices(summaries, field.notices);
  return field;
}

}  // namespace assay::compare
