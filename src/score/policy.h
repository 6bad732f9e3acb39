#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/config.h"
#include "rules/measure.h"
#include "rules/rule.h"
#include "score/scoring.h"

namespace assay::score {

struct DimensionPolicy {
  std::string id;
  double weight = 0;  ///< A fraction; the six sum to 1.
  std::string question;
  std::string undecidable;
};

/// queries/policy.toml and queries/calibration.toml, with the user's weights.
class Policy {
 public:
  /// Throws Error with the file and line of a weight that cannot be used.
  explicit Policy(const config::Config& config);

  /// Its name, and a digest of the measures, the calibration and the settings that weigh them.
  const std::string& name() const { return name_; }
  const std::vector<DimensionPolicy>& dimensions() const { return dimensions_; }
  /// A smaller tree is outside the benchmark.
  int least_lines() const;

  /// With no sum yet.
  Measure blank(const rules::Measure& measure) const;
  /// The measure that a rule makes by itself: one of the user's, or one that the settings score
  /// apart from the shipped measures.
  std::optional<Measure> own_measure(const rules::Rule& rule) const;
  /// The id of the measure that its findings are evidence of; empty if they cost nothing.
  std::string measure_of(const rules::Rule& rule) const;
  /// What the settings multiply the cost of its findings by, in a shipped measure.
  double cost_factor(const rules::Rule& rule) const;
  /// Nothing unless its findings are risks.
  std::optional<double> harm_of(const rules::Rule& rule) const;

 private:
  std::string shipped_measure_of(const rules::Rule& rule) const;
  double default_weight(const rules::Rule& rule) const;

  config::Setting shipped_;
  config::Setting calibration_;
  config::Setting user_rules_;
  config::Setting user_measures_;
  std::vector<DimensionPolicy> dimensions_;
  std::string name_;
};

}  // namespace assay::score
