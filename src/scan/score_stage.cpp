#include "scan/score_stage.h"

#include "rules/measure.h"
#include "score/verdict.h"

namespace assay::scan {
namespace {

std::vector<score::Account> take_measures(const Scoring& scoring, const Workers& workers,
                                          Progress& progress) {
  const auto& [subject, outcomes, policy, is_whole, is_shown] = scoring;
  std::vector<rules::Reading> readings(rules::shipped_measures().size(),
                                       {.missing = "the rules were not run"});
  if (is_whole) readings = rules::read_measures(subject, workers, progress);
  return score::open_accounts(std::move(readings), outcomes, subject.tree, policy);
}

void store_costs(const store::Database& database, store::RevisionId revision,
                 const std::vector<score::RuleCost>& costs) {
  store::Statement update = database.prepare(
      "UPDATE rule_result SET half_rate = ? * rate, weight = ?, penalty = ?, points_lost = ?,"
      " gain = ? WHERE revision_id = ? AND seq = ?");
  for (size_t rule = 0; rule < costs.size(); ++rule) {
    const score::RuleCost& cost = costs[rule];
    update
        .with(cost.half_multiple, cost.weight, cost.penalty, cost.points_lost, cost.gain, revision,
              rule)
        .step();
  }
}

}  // namespace

void store_scores(store::Index& index, store::WriteQueue& writes, const Scoring& scoring,
                  const Workers& workers, Progress& progress) {
  const store::RevisionId revision = scoring.subject.revision;
  if (scoring.is_shown) writes.add([&index, revision] { index.switch_to(revision); });
  const std::vector<score::Account> accounts = take_measures(scoring, workers, progress);
  writes.add_rows(score::tabulate_measured_files(accounts));
  score::Verdict verdict =
      score::reach_verdict(accounts, scoring.outcomes, scoring.subject.tree, scoring.policy);
  writes.add_rows(std::move(verdict.rows));
  writes.add_put_off();
  writes.add([&index, revision, costs = std::move(verdict.costs), total = verdict.total] {
    store_costs(index.database(), revision, costs);
    index.database().run("UPDATE revision SET score = ? WHERE id = ?", total, revision);
    index.complete_revision(revision);
  });
  writes.add_commit();
}

}  // namespace assay::scan
