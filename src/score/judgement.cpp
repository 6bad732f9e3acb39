#include "score/judgement.h"

#include <algorithm>
#include <map>
#include <set>

#include "score/scoring.h"
#include "tables/findings.h"

namespace assay::score {
namespace {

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
  const size_t id =
      rows.add(table::RuleResult{.rule = rule.id,
                                 .dimension = rule.dimension,
                                 .severity = rule.severity,
                                 .title = rule.title,
                                 .unit = rule.unit,
                                 .reason = rule.reason,
                                 .remedy = rule.remedy,
                                 .status = rule.is_scored() ? "scored" : "advisory",
                                 .about_history = rule.is_about_history,
                                 .outcome = state,
                                 .missing_input = outcome.missing_input,
                                 .findings = std::ssize(outcome.findings) - suppressed,
                                 .suppressed = suppressed,
                                 .amount = measure.amount,
                                 .population = measure.population,
                                 .rate = measure.rate(),
                                 .half_rate = policy.half_rate_of(rule),
                                 .weight = score.weight,
                                 .penalty = score.penalty,
                                 .points_lost = score.points_lost,
                                 .gain = score.gain});
  for (const rules::Finding& finding : outcome.findings) {
    rows.add(table::Finding{.rule_id = id,
                            .severity = finding.severity,
                            .file_id = finding.file,
                            .line = finding.line,
                            .symbol = finding.symbol,
                            .message = finding.message,
                            .fingerprint = finding.fingerprint,
                            .identity = finding.identity == finding.symbol ? "" : finding.identity,
                            .amount = finding.amount,
                            .cause = finding.cause,
                            .commit_id = finding.commit,
                            .suppression = finding.suppression,
                            .suppressed_at = finding.suppressed_at,
                            .stake = finding.stake});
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
    judgement.rows.add(table::Score{.dimension = rules.id,
                                    .weight = rules.weight,
                                    .effective_weight = result.effective_weight,
                                    .score = result.score,
                                    .burden = result.burden,
                                    .coverage = result.coverage,
                                    .burden_for_9 = rules.burdens[0],
                                    .burden_for_7 = rules.burdens[1],
                                    .burden_for_5 = rules.burdens[2],
                                    .question = rules.question,
                                    .undecidable = rules.undecidable});
  }
  for (const auto& [module, measures] : by_module) {
    const Scores own = compute_scores(measures, policy);
    for (size_t d = 0; d < own.dimensions.size(); ++d) {
      judgement.rows.add(table::ModuleScore{.module = module,
                                            .dimension = policy.dimensions()[d].id,
                                            .score = own.dimensions[d].score,
                                            .coverage = own.dimensions[d].coverage,
                                            .total = own.total});
    }
  }
  return judgement;
}

}  // namespace assay::score
