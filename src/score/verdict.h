#pragma once

#include <optional>
#include <vector>

#include "model/rows.h"
#include "score/accounts.h"

namespace assay::score {

/// As in `rule_results`.
struct RuleCost {
  double weight = 0;
  std::optional<double> penalty;
  std::optional<double> half_multiple;  ///< The half rate over the rate.
  double points_lost = 0;
  double gain = 0;
};

/// The scores of a revision, ready to be stored.
struct Verdict {
  std::optional<double> total;
  Rows rows;
  std::vector<RuleCost> costs;  ///< One for each outcome.
};

/// The rows of `measure_files`, which are most of a verdict's and can be stored while it is
/// reached.
Rows tabulate_measured_files(const std::vector<Account>& accounts);

Verdict reach_verdict(const std::vector<Account>& accounts,
                      const std::vector<rules::Outcome>& outcomes, const Tree& tree,
                      const Policy& policy);

}  // namespace assay::score
