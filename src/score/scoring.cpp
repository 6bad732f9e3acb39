#include "score/scoring.h"

#include <algorithm>

namespace assay::score {
namespace {

constexpr double kLeastCoverage = 0.5;

DimensionScore score_dimension(const Sheet& sheet, const std::string& dimension,
                               std::vector<MeasureScore>& scores) {
  double all = 0;
  double measured = 0;
  double weighted = 0;
  for (size_t i = 0; i < scores.size(); ++i) {
    const Measure& measure = sheet.measures[i];
    if (measure.dimension != dimension) continue;
    all += measure.weight;
    if (!scores[i].score) continue;
    measured += measure.weight;
    weighted += measure.weight * *scores[i].score;
  }
  if (measured <= 0) return {};
  if (measured < kLeastCoverage * all) return {.coverage = measured / all};
  for (size_t i = 0; i < scores.size(); ++i) {
    if (sheet.measures[i].dimension == dimension && scores[i].score)
      scores[i].share = sheet.measures[i].weight / measured;
  }
  return {.score = weighted / measured, .coverage = measured / all};
}

}  // namespace

double Scale::value_of(const Sum& sum) const {
  const double population = sum.population + prior;
  return population > 0 ? (sum.amount + prior * marks[2]) / population : marks[2];
}

double Scale::score_of(const Sum& sum) const {
  constexpr std::array<double, 5> kScores = {kBestScore, 9, kMedianScore, 5, 0};
  const double value = value_of(sum);
  for (size_t i = 1; i < marks.size(); ++i) {
    const double way = (value - marks[i - 1]) / (marks[i] - marks[i - 1]);
    if (way < 1) return kScores[i - 1] + std::max(way, 0.0) * (kScores[i] - kScores[i - 1]);
  }
  return 0;
}

double Scale::fault_of(const Sum& sum) const {
  return is_higher_better() ? std::max(0.0, marks.front() * sum.population - sum.amount)
                            : sum.amount;
}

Scores compute_scores(const Sheet& sheet) {
  std::vector<std::optional<double>> scores;
  scores.reserve(sheet.measures.size());
  for (const Measure& measure : sheet.measures) {
    scores.push_back(measure.sum ? std::optional(measure.scale.score_of(*measure.sum))
                                 : std::nullopt);
  }
  return combine_scores(sheet, scores);
}

Scores combine_scores(const Sheet& sheet, const std::vector<std::optional<double>>& scores) {
  Scores result;
  for (const std::optional<double>& score : scores) result.measures.push_back({.score = score});
  double measured = 0;
  for (const auto& [dimension, weight] : sheet.dimensions) {
    result.dimensions.push_back(score_dimension(sheet, dimension, result.measures));
    if (result.dimensions.back().score) measured += weight;
  }
  if (measured <= 0) return result;
  double total = 0;
  for (size_t d = 0; d < result.dimensions.size(); ++d) {
    DimensionScore& dimension = result.dimensions[d];
    if (!dimension.score) continue;
    dimension.effective_weight = sheet.dimensions[d].weight / measured;
    total += dimension.effective_weight * *dimension.score;
    for (size_t i = 0; i < scores.size(); ++i) {
      if (sheet.measures[i].dimension == sheet.dimensions[d].dimension)
        result.measures[i].share_of_total = result.measures[i].share * dimension.effective_weight;
    }
  }
  result.total = total;
  return result;
}

}  // namespace assay::score
