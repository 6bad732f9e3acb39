#include "score/policy.h"

#include <algorithm>

#include <fmt/format.h>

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
  for (const config::Setting& measure : config["measures"].items) {
    if (std::ranges::count(rules::shipped_measures(), measure.key, &rules::Measure::id) == 0) {
      measure.fail(
          fmt::format("unknown measure '{}'; `assay manual measures` lists them", measure.key));
    }
    if (measure["weight"].number < 0) measure["weight"].fail("a weight cannot be negative");
  }
}

std::string policy_digest(const config::Config& config) {
  constexpr size_t kDigits = 6;
  std::string text(resource("queries/policy.toml"));
  text += resource("queries/calibration.toml");
  for (const char* folder : {"queries/measures", "queries/shared"}) {
    for (const Resource& file : resources_under(folder)) text += file.content;
  }
  for (const char* key : {"weights", "measures", "rules", "rule_folders"}) {
    if (config[key].is_set()) text += key + config[key].to_json();
  }
  return hex_digest(text).substr(0, kDigits);
}

}  // namespace

Policy::Policy(const config::Config& config)
    : shipped_(read_resource("queries/policy.toml")),
      calibration_(read_resource("queries/calibration.toml")),
      user_rules_(config["rules"]),
      user_measures_(config["measures"]),
      name_(shipped_["name"].text + "." + policy_digest(config)) {
  check_user_numbers(config);
  double sum = 0;
  for (const std::string_view id : kDimensions) {
    const config::Setting& shipped = shipped_["dimensions"][id];
    DimensionPolicy dimension{.id = std::string(id),
                              .weight = config["weights"][id].number_or(shipped["weight"].number),
                              .question = shipped["question"].text,
                              .undecidable = shipped["undecidable"].text};
    sum += dimension.weight;
    dimensions_.push_back(std::move(dimension));
  }
  if (sum <= 0) config["weights"].fail("at least one weight must be above 0");
  if (!config["weights"].is_set()) return;
  for (DimensionPolicy& dimension : dimensions_) dimension.weight /= sum;
}

int Policy::least_lines() const { return shipped_["least_lines"].integer_or(0); }

Measure Policy::blank(const rules::Measure& measure) const {
  Measure blank{.id = measure.id,
                .dimension = measure.dimension,
                .weight = user_measures_[measure.id]["weight"].number_or(measure.weight),
                .scale = {.prior = measure.prior}};
  const config::Setting& marks = calibration_["marks"][measure.id];
  if (marks.items.size() != blank.scale.marks.size())
    measure.source.fail(1, "queries/calibration.toml has no marks for this measure");
  std::ranges::transform(marks.items, blank.scale.marks.begin(), &config::Setting::number);
  return blank;
}

std::optional<Measure> Policy::own_measure(const rules::Rule& rule) const {
  const config::Setting& settings = user_rules_[rule.id];
  const bool is_shipped =
      std::ranges::count(resources_under("queries/rules"), rule.source.file, &Resource::name) != 0;
  const bool is_asked_for = settings["scored"].is_set() || settings["weight"].is_set();
  const bool stands_alone = !is_shipped || settings["half_rate"].is_set() ||
                            (is_asked_for && shipped_measure_of(rule).empty());
  if (!rule.is_scored() || !stands_alone) return std::nullopt;
  const double half = settings["half_rate"].number_or(shipped_["defaults"]["half_rate"].number);
  // Points of rate / (rate + half rate).
  return Measure{.id = "rule:" + rule.id,
                 .dimension = rule.dimension,
                 .weight = settings["weight"].number_or(default_weight(rule)),
                 .scale = {.marks = {0, half / 9, half * 3 / 7, half, std::max(1.0, 2 * half)}}};
}

std::string Policy::measure_of(const rules::Rule& rule) const {
  if (const std::optional<Measure> own = own_measure(rule)) return own->id;
  return rule.is_scored() ? shipped_measure_of(rule) : "";
}

double Policy::cost_factor(const rules::Rule& rule) const {
  const config::Setting& settings = user_rules_[rule.id];
  if (!settings["scored"].boolean_or(true) || own_measure(rule)) return 0;
  return settings["weight"].is_set() ? settings["weight"].number / default_weight(rule) : 1;
}

std::optional<double> Policy::harm_of(const rules::Rule& rule) const {
  const config::Setting& harm = shipped_["risks"][rule.id];
  return harm.is_set() ? std::optional(harm.number) : std::nullopt;
}

std::string Policy::shipped_measure_of(const rules::Rule& rule) const {
  // A score must not depend on how much history a clone has.
  if (rule.needs_history || rule.is_about_history) return {};
  std::string rest;
  for (const rules::Measure& measure : rules::shipped_measures()) {
    if (std::ranges::count(measure.rules, rule.id) != 0) return measure.id;
    if (measure.dimension == rule.dimension && std::ranges::count(measure.rules, "*") != 0)
      rest = measure.id;
  }
  return harm_of(rule) ? "" : rest;
}

double Policy::default_weight(const rules::Rule& rule) const {
  return shipped_["severity_weights"][rule.severity].number_or(1);
}

}  // namespace assay::score
