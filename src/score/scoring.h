#pragma once

#include <optional>
#include <vector>

#include "rules/rule.h"
#include "score/policy.h"

namespace assay::score {

/// What a rule measured, in the whole tree or in one module.
struct Measure {
  const rules::Rule* rule = nullptr;
  bool is_available = true;
  double amount = 0;
  double population = 0;

  /// Nothing if the rule had no input or nothing to examine.
  std::optional<double> rate() const;
};

struct RuleScore {
  double weight = 0;
  std::optional<double> penalty;  ///< From 0 to 1.
  double points_lost = 0;         ///< Its share of what the dimension lacks to 10.
  double gain = 0;                ///< What the total would rise by with none of its findings.
};

struct DimensionScore {
  std::optional<double> score;
  std::optional<double> burden;
  double effective_weight = 0;
  double coverage = 0;  ///< The share of its rules' weight that could be measured.
};

struct Scores {
  std::optional<double> total;
  std::vector<DimensionScore> dimensions;  ///< As in the policy.
  std::vector<RuleScore> rules;            ///< As in the measures.
};

/// What was not measured counts neither as a pass nor as zero: the other weights are renormalised.
Scores compute_scores(const std::vector<Measure>& measures, const Policy& policy);

}  // namespace assay::score
