#include <algorithm>

#include <fmt/format.h>
#include <unistd.h>

#include "assay/error.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/stored_index.h"
#include "report/language.h"
#include "report/review/explain.h"
#include "score/policy.h"
#include "support/text.h"

namespace assay::cli {
namespace {

constexpr int kFindingsShown = 10;

/// What the rules and the policy say before any scan.
std::vector<report::DimensionReview> unscanned_dimensions(const std::vector<rules::Rule>& rules) {
  std::vector<report::DimensionReview> dimensions;
  const score::Policy policy({});
  for (const score::DimensionPolicy& each : policy.dimensions()) {
    dimensions.push_back({.id = each.id,
                          .weight = each.weight,
                          .question = each.question,
                          .undecidable = each.undecidable});
    dimensions.back().translate();
    for (const rules::Measure& measure : rules::shipped_measures()) {
      if (measure.dimension != each.id) continue;
      dimensions.back().measures.push_back({.id = measure.id,
                                            .title = measure.title,
                                            .unit = measure.unit,
                                            .reason = measure.reason,
                                            .remedy = measure.remedy,
                                            .missing = "nothing is scanned yet",
                                            .weight = measure.weight,
                                            .prior = measure.prior,
                                            .marks = policy.blank(measure).scale.marks});
      dimensions.back().measures.back().translate();
    }
    for (const rules::Rule& rule : rules) {
      if (rule.dimension != each.id || rule.status == "hidden") continue;
      dimensions.back().rules.push_back({.id = rule.id,
                                         .severity = rule.severity,
                                         .is_scored = rule.is_scored(),
                                         .outcome = "unavailable",
                                         .missing_input = "nothing is scanned yet",
                                         .measure = policy.measure_of(rule)});
      dimensions.back().rules.back().translate();
    }
  }
  return dimensions;
}

std::optional<report::Review> stored_review(const Arguments& arguments) {
  const std::string path = index_path(arguments);
  const bool has_scores =
      access(path.c_str(), F_OK) == 0 &&
      store::open_reader(path).scalar("SELECT count(score) FROM revisions") != 0;
  if (!has_scores && arguments.revision.empty()) return std::nullopt;
  return report::read_review(open_index(arguments, true), kFindingsShown);
}

}  // namespace

int run_explain(const Arguments& arguments) {
  const std::string topic = replace_all(to_lower(arguments.topic), "_", "-");
  const bool as_markdown = arguments.format == "markdown";
  const std::vector<rules::Rule> rules = rules::load_rules();
  const std::optional<report::Review> review = stored_review(arguments);
  const std::vector<report::DimensionReview> dimensions =
      review ? review->dimensions : unscanned_dimensions(rules);
  const report::RuleReview* result = nullptr;
  for (const report::DimensionReview& dimension : dimensions) {
    if (dimension.id == topic || report::translated(dimension.id) == topic) {
      const std::string standing = review ? review->standing(dimension.score.value_or(0)) : "";
      write_result(arguments, report::explain_dimension(dimension, standing, as_markdown));
      return kDone;
    }
    for (const report::MeasureReview& measure : dimension.measures) {
      if (measure.id != topic && measure.id != arguments.topic) continue;
      write_result(arguments, report::explain_measure(measure, dimension, as_markdown));
      return kDone;
    }
    for (const report::RuleReview& rule : dimension.rules) {
      if (review && (rule.id == topic || rule.id == arguments.topic)) result = &rule;
    }
  }
  if (std::ranges::count(rules::shipped_measures(), topic, &rules::Measure::id) != 0) {
    throw Error(fmt::format(
        "an earlier assay scanned this revision, and did not record the measure {}; scan it again",
        topic));
  }
  const auto rule = std::ranges::find(rules, topic, &rules::Rule::id);
  if (rule == rules.end() && result == nullptr) {
    throw Error(
        fmt::format("there is no rule or dimension '{}', and no such measure; `assay manual rules` "
                    "and `assay manual measures` list them",
                    arguments.topic));
  }
  write_result(arguments,
               report::explain_rule(rule == rules.end() ? nullptr : &*rule, result, as_markdown));
  return kDone;
}

}  // namespace assay::cli
