#include "score/policy.h"

#include <algorithm>

#include <fmt/core.h>

#include "model/dimension.h"
#include "support/resources.h"
#include "support/text.h"

namespace assay::score {
namespace {

config::Setting read_resource(const std::string& name) {
  return config::parse_toml(resource(name), name);
}

void check_user_numbers(const config::Config& config) {
  for (const config::Setting& weight : config["weights"].items) {
    if (std::ranges::count(kDimensions, weight.key) == 0) {
      weight.fail(fmt::format("unknown dimension '{}'; there are {}", weight.key,
                              join({kDimensions.begin(), kDimensions.end()}, ", ")));
    }
    if (weight.number < 0) weight.fail("a weight cannot be negative");
  }
  for (const config::Setting& rule : config["rules"].items) {
    if (rule["weight"].number < 0) rule["weight"].fail("a weight cannot be negative");
    if (rule["half_rate"].number_or(1) <= 0) rule["half_rate"].fail("a half rate must be above 0");
  }
}

}  // namespace

double DimensionPolicy::score_of(double burden) const {
  constexpr std::array<double, 5> kScores = {10, 9, 7, 5, 0};
  const std::array<double, 5> marks = {0, burdens[0], burdens[1], burdens[2], 1};
  for (size_t i = 1; i < marks.size(); ++i) {
    if (burden >= marks[i]) continue;
    const double share = (burden - marks[i - 1]) / (marks[i] - marks[i - 1]);
    return kScores[i - 1] + share * (kScores[i] - kScores[i - 1]);
  }
  return 0;
}

Policy::Policy(const config::Config& config)
    : shipped_(read_resource("queries/policy.toml")),
      calibration_(read_resource("queries/calibration.toml")),
      user_rules_(config["rules"]) {
  check_user_numbers(config);
  double sum = 0;
  for (const std::string_view id : kDimensions) {
    const config::Setting& shipped = shipped_["dimensions"][id];
    DimensionPolicy dimension{.id = std::string(id),
                              .weight = config["weights"][id].number_or(shipped["weight"].number),
                              .question = shipped["question"].text,
                              .undecidable = shipped["undecidable"].text};
    std::ranges::transform(calibration_["burdens"][id].items, dimension.burdens.begin(),
                           &config::Setting::number);
    sum += dimension.weight;
    dimensions_.push_back(std::move(dimension));
  }
  if (sum <= 0) config["weights"].fail("at least one weight must be above 0");
  if (!config["weights"].is_set()) return;
  for (DimensionPolicy& dimension : dimensions_) dimension.weight /= sum;
}

double Policy::weight_of(const rules::Rule& rule) const {
  if (!rule.is_scored()) return 0;
  return user_rules_[rule.id]["weight"].number_or(
      shipped_["severity_weights"][rule.severity].number);
}

double Policy::half_rate_of(const rules::Rule& rule) const {
  const double calibrated =
      calibration_["half_rates"][rule.id].number_or(shipped_["defaults"]["half_rate"].number);
  return user_rules_[rule.id]["half_rate"].number_or(calibrated);
}

}  // namespace assay::score
