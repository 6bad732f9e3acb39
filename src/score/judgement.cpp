#include "score/judgement.h"

#include <algorithm>

#include "tables/findings.h"

namespace assay::score {
namespace {

void add_rule(const rules::Outcome& outcome, const Policy& policy, Rows& rows) {
  const rules::Rule& rule = *outcome.rule;
  Sum sum;
  for (const rules::Finding& finding : outcome.findings) {
    if (counts(finding, rule)) sum.amount += finding.amount;
  }
  for (const auto& [module, size] : outcome.population) sum.population += size;
  std::optional<double> rate;
  if (outcome.missing_input.empty() && (sum.population > 0 || sum.amount > 0))
    rate = sum.amount / std::max(sum.population, sum.amount);
  const auto suppressed =
      std::ranges::count_if(outcome.findings, [](const auto& f) { return !f.suppression.empty(); });
  const char* state = "not_applicable";
  if (rate) state = "measured";
  if (!outcome.missing_input.empty()) state = "unavailable";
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
                                 .amount = sum.amount,
                                 .population = sum.population,
                                 .rate = rate,
                                 .measure = policy.measure_of(rule),
                                 .harm = policy.harm_of(rule)});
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

bool counts(const rules::Finding& finding, const rules::Rule& rule) {
  const bool is_praise = finding.severity == "strength" && rule.severity != "strength";
  return finding.suppression.empty() && !is_praise;
}

Rows tabulate_findings(const std::vector<rules::Outcome>& outcomes, const Policy& policy) {
  Rows rows;
  for (const rules::Outcome& outcome : outcomes) add_rule(outcome, policy, rows);
  return rows;
}

}  // namespace assay::score
