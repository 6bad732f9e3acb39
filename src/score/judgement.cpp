#include "score/judgement.h"

#include <algorithm>
#include <map>
#include <set>

#include "score/scoring.h"

namespace assay::score {
namespace {

constexpr Table kFinding{"finding",
                         "rule_id, severity, file_id, line, symbol, message, fingerprint, "
                         "identity, amount, cause, commit_id, suppression, suppressed_at"};
constexpr Table kRuleResult{"rule_result",
                            "rule, dimension, severity, title, unit, reason, remedy, status, "
                            "about_history, outcome, missing_input, findings, suppressed, amount, "
                            "population, rate, half_rate, weight, penalty, points_lost, gain"};
constexpr Table kScore{"score",
                       "dimension, weight, effective_weight, score, burden, coverage, "
                       "burden_for_9, burden_for_7, burden_for_5, question, undecidable"};
constexpr Table kModuleScore{"module_score", "module, dimension, score, coverage, total"};

/// The amounts of the findings that count, by module.
std::map<std::string_view, double> amounts_of(const rules::Outcome& outcome, const Tree& tree) {
  std::map<std::string_view, double> amounts;
  for (const rules::Finding& finding : outcome.findings) {
    const bool is_praise = finding.severity == "strength" && outcome.rule->severity != "strength";
    if (finding.suppression.empty() && !is_praise)
      amounts[tree.files[finding.file].module] += finding.amount;
  }
  return amounts;
}

void add_rule(const rules::Outcome& outcome, const Measure& measure, const RuleScore& score,
              const Policy& policy, Rows& rows) {
  const rules::Rule& rule = *outcome.rule;
  const auto suppressed =
      std::ranges::count_if(outcome.findings, [](const auto& f) { return !f.suppression.empty(); });
  const char* state = "not_applicable";
  if (measure.rate()) state = "measured";
  if (!measure.is_available) state = "unavailable";
  const size_t id = rows.add(
      kRuleResult, rule.id, rule.dimension, rule.severity, rule.title, rule.unit, rule.reason,
      rule.remedy, rule.is_scored() ? "scored" : "advisory", rule.is_about_history, state,
      outcome.missing_input, std::ssize(outcome.findings) - suppressed, suppressed, measure.amount,
      measure.population, measure.rate(), policy.half_rate_of(rule), score.weight, score.penalty,
      score.points_lost, score.gain);
  for (const rules::Finding& finding : outcome.findings) {
    rows.add(kFinding, id, finding.severity, finding.file, finding.line, finding.symbol,
             finding.message, finding.fingerprint,
             finding.identity == finding.symbol ? "" : finding.identity, finding.amount,
             finding.cause, finding.commit, finding.suppression, finding.suppressed_at);
  }
}

}  // namespace

Judgement judge(const std::vector<rules::Outcome>& outcomes, const Tree& tree,
                const Policy& policy) {
  std::vector<Measure> blank;
  blank.reserve(outcomes.size());
  for (const rules::Outcome& outcome : outcomes)
    blank.push_back({outcome.rule, outcome.missing_input.empty()});
  std::vector<Measure> whole = blank;
  std::map<std::string_view, std::vector<Measure>> by_module;
  for (const File& file : tree.files) {
    if (file.role == Role::kSource && file.facts.cpp) by_module.try_emplace(file.module, blank);
  }
  for (size_t i = 0; i < outcomes.size(); ++i) {
    for (const auto& [module, amount] : amounts_of(outcomes[i], tree)) {
      whole[i].amount += amount;
      if (by_module.contains(module)) by_module[module][i].amount = amount;
    }
    for (const auto& [module, size] : outcomes[i].population) {
      whole[i].population += size;
      if (by_module.contains(module)) by_module[module][i].population = size;
    }
  }

  const Scores scores = compute_scores(whole, policy);
  Judgement judgement{.total = scores.total};
  for (size_t i = 0; i < outcomes.size(); ++i)
    add_rule(outcomes[i], whole[i], scores.rules[i], policy, judgement.rows);
  for (size_t d = 0; d < scores.dimensions.size(); ++d) {
    const DimensionPolicy& rules = policy.dimensions()[d];
    const DimensionScore& result = scores.dimensions[d];
    judgement.rows.add(kScore, rules.id, rules.weight, result.effective_weight, result.score,
                       result.burden, result.coverage, rules.burdens[0], rules.burdens[1],
                       rules.burdens[2], rules.question, rules.undecidable);
  }
  for (const auto& [module, measures] : by_module) {
    const Scores own = compute_scores(measures, policy);
    for (size_t d = 0; d < own.dimensions.size(); ++d) {
      judgement.rows.add(kModuleScore, module, policy.dimensions()[d].id, own.dimensions[d].score,
                         own.dimensions[d].coverage, own.total);
    }
  }
  return judgement;
}

}  // namespace assay::score
