#include "scan/score_stage.h"

#include "rules/measure.h"
#include "score/verdict.h"

namespace assay::scan {

void store_scores(store::Index& index, const rules::Subject& subject,
                  const std::vector<rules::Outcome>& outcomes, bool is_whole,
                  const score::Policy& policy, const Workers& workers, Progress& progress) {
  // A scan for `conform` or for one rule lacks facts and findings that the measures read.
  std::vector<rules::Reading> readings(rules::shipped_measures().size(),
                                       {.missing = "the rules were not run"});
  if (is_whole) readings = rules::read_measures(subject, workers, progress);

  const Stage stage(progress, "storing scores");
  const score::Verdict verdict = score::reach_verdict(
      score::open_accounts(std::move(readings), outcomes, subject.tree, policy), outcomes,
      subject.tree, policy);
  store::Transaction transaction(index.database());
  index.add_revision_rows(subject.revision, verdict.rows);
  for (size_t rule = 0; rule < verdict.costs.size(); ++rule) {
    const score::RuleCost& cost = verdict.costs[rule];
    index.database().run(
        "UPDATE rule_result SET half_rate = ? * rate, weight = ?, penalty = ?, points_lost = ?,"
        " gain = ? WHERE revision_id = ? AND seq = ?",
        cost.half_multiple, cost.weight, cost.penalty, cost.points_lost, cost.gain,
        subject.revision, rule);
  }
  index.database().run("UPDATE revision SET score = ? WHERE id = ?", verdict.total,
                       subject.revision);
  index.complete_revision(subject.revision);
  transaction.commit();
}

}  // namespace assay::scan
