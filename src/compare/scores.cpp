#include <algorithm>
#include <cmath>

#include "compare/sides.h"
#include "score/scoring.h"

namespace assay::compare {
namespace {

/// The total as the scan computes it, from the measures that may gate.
std::optional<double> gated_total(const Diff& diff, const Summary& side) {
  constexpr std::string_view kOfRule = "rule:";
  score::Sheet sheet = side.sheet;
  std::erase_if(sheet.measures, [&](const score::Measure& measure) {
    return measure.id.starts_with(kOfRule) &&
           !is_comparable(diff, measure.id.substr(kOfRule.size()));
  });
  return score::compute_scores(sheet).total;
}

std::vector<RuleChange> rule_changes(const Diff& diff, const std::string& dimension) {
  constexpr double kLeastPoints = 0.005;
  std::vector<RuleChange> changes;
  for (const RuleSummary& after : diff.head.rules) {
    const RuleSummary* before = diff.base.find_rule(after.id);
    if (before == nullptr || after.dimension != dimension || after.severity == "strength") continue;
    const double points = before->points_lost - after.points_lost;
    // One rule's change shifts the others' shares of the loss a little; that is no news.
    const bool is_own = before->penalty != after.penalty && std::abs(points) >= kLeastPoints;
    if (before->findings == after.findings && !is_own) continue;
    changes.push_back({after.id, before->findings, after.findings, points, after.is_about_history});
  }
  std::ranges::sort(changes, {}, [](const RuleChange& change) {
    return std::pair(-std::abs(change.points), std::string_view(change.id));
  });
  return changes;
}

}  // namespace

bool is_comparable(const Diff& diff, const std::string& rule) {
  const RuleSummary* before = diff.base.find_rule(rule);
  const RuleSummary* after = diff.head.find_rule(rule);
  return before != nullptr && after != nullptr && !after->is_about_history &&
         before->missing_input.empty() && after->missing_input.empty();
}

void compare_scores(const Sides& sides, Diff& diff) {
  if (diff.base.score && diff.head.score) {
    diff.moves = explain_by_measures(diff.base, diff.head);
    explain_by_files(sides.base, sides.head, sides.movement, diff.moves);
  }
  for (size_t i = 0; i < diff.head.dimensions.size(); ++i) {
    const DimensionSummary& after = diff.head.dimensions[i];
    diff.dimensions.push_back({after.id, after.weight, diff.base.dimensions.at(i).score,
                               after.score, rule_changes(diff, after.id)});
  }
  for (const Summary* side : {&diff.head, &diff.base}) {
    for (const Measure& measure : side->measures) {
      if (std::ranges::count(diff.measures, measure.name, &MeasureChange::name) != 0) continue;
      diff.measures.push_back(
          {measure.name, diff.base.measure(measure.name), diff.head.measure(measure.name)});
    }
  }
  diff.gated_before = gated_total(diff, diff.base);
  diff.gated_after = gated_total(diff, diff.head);
}

}  // namespace assay::compare
