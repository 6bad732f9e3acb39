#pragma once

#include <array>
#include <string>
#include <vector>

#include "config/config.h"
#include "rules/rule.h"

namespace assay::score {

struct DimensionPolicy {
  std::string id;
  double weight = 0;  ///< A fraction; the six sum to 1.
  std::string question;
  std::string undecidable;
  std::array<double, 3> burdens{};  ///< Those that score 9, 7 and 5.

  /// From 10 at no burden to 0 at the full burden of 1, in straight lines through `burdens`.
  double score_of(double burden) const;
};

/// queries/policy.toml and queries/calibration.toml, with the user's weights.
class Policy {
 public:
  /// Throws Error with the file and line of a weight that cannot be used.
  explicit Policy(const config::Config& config);

  const std::vector<DimensionPolicy>& dimensions() const { return dimensions_; }
  /// Zero for a rule that is not scored.
  double weight_of(const rules::Rule& rule) const;
  double half_rate_of(const rules::Rule& rule) const;

 private:
  config::Setting shipped_;
  config::Setting calibration_;
  config::Setting user_rules_;
  std::vector<DimensionPolicy> dimensions_;
};

}  // namespace assay::score
