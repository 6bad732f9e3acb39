#include <algorithm>
#include <cmath>

#include "compare/sides.h"
#include "score/policy.h"

namespace assay::compare {
namespace {

/// The total as the scan computes it, from the comparable rules alone.
std::optional<double> gated_total(const Diff& diff, const Summary& side) {
  double total = 0;
  double total_weight = 0;
  for (const DimensionSummary& dimension : side.dimensions) {
    double penalty = 0;
    double weight = 0;
    for (const RuleSummary& rule : side.rules) {
      if (rule.dimension != dimension.id || !rule.penalty || !is_comparable(diff, rule.id))
        continue;
      penalty += rule.weight * *rule.penalty;
      weight += rule.weight;
    }
    if (weight == 0) continue;
    const score::DimensionPolicy curve{.burdens = dimension.burdens};
    total += dimension.weight * curve.score_of(penalty / weight);
    total_weight += dimension.weight;
  }
  return total_weight == 0 ? std::nullopt : std::optional(total / total_weight);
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

void compare_scores(Diff& diff) {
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
