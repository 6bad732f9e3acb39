#include "score/scoring.h"

#include <algorithm>

namespace assay::score {
namespace {

DimensionScore score_dimension(const DimensionPolicy& dimension,
                               const std::vector<Measure>& measures,
                               std::vector<RuleScore>& rules) {
  std::vector<RuleScore*> measured;
  double all_weight = 0;
  double measured_weight = 0;
  double weighted_penalty = 0;
  for (size_t i = 0; i < measures.size(); ++i) {
    if (measures[i].rule->dimension != dimension.id) continue;
    all_weight += rules[i].weight;
    if (!rules[i].penalty) continue;
    measured.push_back(&rules[i]);
    measured_weight += rules[i].weight;
    weighted_penalty += rules[i].weight * *rules[i].penalty;
  }
  if (measured_weight == 0) return {};
  const double burden = weighted_penalty / measured_weight;
  const double score = dimension.score_of(burden);
  for (RuleScore* rule : measured) {
    const double own = rule->weight * *rule->penalty;
    if (own == 0) continue;
    rule->points_lost = (10 - score) * own / weighted_penalty;
    rule->gain = dimension.score_of(std::max(0.0, burden - own / measured_weight)) - score;
  }
  return {.score = score, .burden = burden, .coverage = measured_weight / all_weight};
}

}  // namespace

std::optional<double> Measure::rate() const {
  if (!is_available || (population <= 0 && amount <= 0)) return std::nullopt;
  return amount / std::max(population, amount);
}

Scores compute_scores(const std::vector<Measure>& measures, const Policy& policy) {
  Scores scores;
  for (const Measure& measure : measures) {
    RuleScore& rule =
        scores.rules.emplace_back(RuleScore{.weight = policy.weight_of(*measure.rule)});
    const std::optional<double> rate = measure.rate();
    if (rate && rule.weight > 0)
      rule.penalty = *rate / (*rate + policy.half_rate_of(*measure.rule));
  }
  double measured_weight = 0;
  for (const DimensionPolicy& dimension : policy.dimensions()) {
    scores.dimensions.push_back(score_dimension(dimension, measures, scores.rules));
    if (scores.dimensions.back().score) measured_weight += dimension.weight;
  }
  if (measured_weight == 0) return scores;
  scores.total = 0;
  for (size_t d = 0; d < scores.dimensions.size(); ++d) {
    DimensionScore& dimension = scores.dimensions[d];
    if (!dimension.score) continue;
    dimension.effective_weight = policy.dimensions()[d].weight / measured_weight;
    *scores.total += dimension.effective_weight * *dimension.score;
    for (size_t i = 0; i < measures.size(); ++i) {
      if (measures[i].rule->dimension == policy.dimensions()[d].id)
        scores.rules[i].gain *= dimension.effective_weight;
    }
  }
  return scores;
}

}  // namespace assay::score
