#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "report/review/headlines.h"
#include "report/review/measures.h"
#include "store/database.h"

namespace assay::report {

struct Evidence {
  std::string path;
  int line = 0;
  std::string symbol;
  std::string message;
  std::string severity;
  int repeats = 1;  ///< The findings that share its cause, itself among them.

  /// The message, and how many findings repeat it.
  std::string description() const;
};

/// A row of `rule_results`, with its weightiest findings: one for each cause.
struct RuleReview {
  std::string id;
  std::string dimension;
  std::string severity;
  std::string title;
  std::string unit;
  std::string reason;
  std::string remedy;
  bool is_scored = false;
  std::string outcome;
  std::string missing_input;
  int findings = 0;
  int suppressed = 0;
  double amount = 0;
  double population = 0;
  std::optional<double> rate;
  std::string measure;  ///< The one that its findings are evidence of, if any.
  double weight = 0;
  std::optional<double> penalty;
  double points_lost = 0;
  double gain = 0;
  std::vector<Evidence> evidence;

  /// Puts its English texts into the language of the reports.
  void translate();
  bool is_strength() const { return severity == "strength"; }
};

/// A row of `scores`.
struct DimensionReview {
  std::string id;
  double weight = 0;
  double effective_weight = 0;
  std::optional<double> score;
  std::optional<double> burden;
  double coverage = 0;
  std::string question;
  std::string undecidable;
  std::vector<RuleReview> rules;  ///< The costliest first.
  Interval interval;
  std::string missing;
  std::vector<MeasureReview> measures;

  /// Puts its own English texts into the language of the reports.
  void translate();
  /// The measure that loses it most points, or null.
  const MeasureReview* weakest() const;
};

struct ModuleReview {
  std::string name;
  int64_t source_lines = 0;
  std::optional<double> total;
  std::vector<std::optional<double>> scores;  ///< In the order of the dimensions.
};

/// What every form of the scorecard tells, read from the revision that the views show.
struct Review {
  std::string name;
  std::string revision;
  std::string kind;
  std::string subfolder;
  std::string history;
  std::optional<int64_t> time;
  std::vector<std::string> profiles;
  int64_t files = 0;
  int64_t cpp_files = 0;
  int64_t cpp_lines = 0;
  std::vector<std::string> kernel_languages;  ///< As "12 in Metal", among the C-family files.
  std::optional<double> total;
  std::vector<DimensionReview> dimensions;
  std::vector<ModuleReview> modules;  ///< The largest first.
  std::vector<std::string> notices;
  Headlines headlines;
  std::string policy;
  Interval interval;
  std::optional<bool> in_benchmark;  ///< Nothing if its policy did not tell.
  int64_t own_lines = 0;
  std::vector<Risk> risks;

  /// The repository's name, with the subfolder if one was scanned.
  std::string subject() const { return subfolder.empty() ? name : name + "/" + subfolder; }
  /// The rules whose findings, once mended, would raise the total most.
  std::vector<const RuleReview*> best_fixes() const;
  /// Where a score of this tree stands, as in "above the benchmark's median".
  std::string standing(double score) const;
  /// Empty if there is no total.
  std::string total_standing() const { return total ? standing(*total) : ""; }
  /// Sentences on what could not be measured and why; the notices are among them.
  std::vector<std::string> gaps() const;
};

/// Throws Error if the index has no scanned revision.
Review read_review(const store::Database& database, int evidence_per_rule = 5);

/// Where a score stands against the benchmark, as in "above the benchmark's median".
std::string standing_of(double score);
/// As in "5 of 1,204 includes (0.42%)".
std::string describe_rate(const RuleReview& rule);

}  // namespace assay::report
