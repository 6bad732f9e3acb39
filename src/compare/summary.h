#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "score/scoring.h"
#include "store/database.h"

namespace assay::compare {

/// A score's interval.
struct Bounds {
  std::optional<double> low;
  std::optional<double> high;
};

/// A row of `scores`.
struct DimensionSummary {
  std::string id;
  double weight = 0;
  std::optional<double> score;
  Bounds bounds;
  std::string missing;
};

/// A row of `measures`.
struct MeasureSummary {
  std::string id;
  std::string dimension;
  std::string title;
  std::string unit;
  bool is_about_history = false;
  std::vector<std::string> rules;  ///< Those whose findings are its evidence.
  assay::score::Scale scale;
  std::optional<assay::score::Sum> sum;
  std::optional<double> score;
  Bounds bounds;
  double share = 0;  ///< Of its dimension's score.
  std::string missing;

  /// The same measure, for a revision that has no row of it.
  MeasureSummary unmeasured() const {
    return {id, dimension, title, unit, is_about_history, rules};
  }
};

/// A row of `rule_results`.
struct RuleSummary {
  std::string id;
  std::string dimension;
  std::string severity;
  std::string title;
  std::string reason;
  std::string remedy;
  bool is_about_history = false;
  std::string missing_input;    ///< Why it is unavailable, if it is.
  std::optional<int> findings;  ///< Nothing unless it measured something.
  double weight = 0;
  std::optional<double> penalty;
  double points_lost = 0;
};

/// A row of the named query `key-measures`.
struct Measure {
  std::string name;
  std::optional<double> value;
};

/// The figures of one stored revision.
struct Summary {
  std::string label;     ///< As the user named it.
  std::string revision;  ///< The commit's id, or a work tree's digest.
  std::string kind;
  std::string name;  ///< The repository's.
  std::string remote;
  std::string subfolder;
  std::optional<int64_t> time;
  std::optional<double> score;
  std::vector<DimensionSummary> dimensions;
  std::vector<RuleSummary> rules;
  std::vector<Measure> measures;
  std::vector<std::string> notices;
  score::Sheet sheet;  ///< What its scores were computed from.
  std::string policy;
  Bounds bounds;
  std::vector<MeasureSummary> shares;  ///< As in the sheet.

  /// These two give null if there is none.
  const MeasureSummary* find_share(const std::string& id) const;
  const RuleSummary* find_rule(const std::string& id) const;
  std::optional<double> measure(const std::string& wanted) const;
};

/// A commit's id as reports print it.
inline std::string short_id(const std::string& id) { return id.substr(0, 10); }

/// Of the revision that the views show.
Summary read_summary(const store::Database& database, const std::string& label);
/// Adds each of their notices once, after the labels of those that have it unless all do.
void collect_notices(const std::vector<Summary>& revisions, std::vector<std::string>& notices);

}  // namespace assay::compare
