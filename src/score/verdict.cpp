#include "score/verdict.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "score/groups.h"
#include "support/text.h"
#include "tables/findings.h"
#include "tables/measures.h"

namespace assay::score {
namespace {

double burden_of(double score) { return (kBestScore - score) / kBestScore; }

void add_files(const Account& account, size_t measure, Rows& rows) {
  const Scale& scale = account.measure.scale;
  const auto cost = [&](const rules::Part& part) {
    return part.symbol.empty() ? 0 : scale.fault_of(sum_of(part));
  };
  for (auto part = account.parts.begin(); part != account.parts.end();) {
    const rules::Part* worst = &*part;
    Sum sum;
    for (; part != account.parts.end() && part->file == worst->file; ++part) {
      sum += sum_of(*part);
      if (cost(*part) > cost(*worst)) worst = &*part;
    }
    if (sum.amount == 0 && sum.population == 0) continue;
    const bool has_place = cost(*worst) > 0;
    rows.add(table::MeasureFile{.amount = sum.amount,
                                .population = sum.population,
                                .line = has_place ? Value(worst->line) : Value(),
                                .symbol = has_place ? Value(worst->symbol) : Value(),
                                .measure_id = measure,
                                .file_id = worst->file});
  }
}

void add_measure(const Account& account, const MeasureScore& score, const Interval& interval,
                 Rows& rows) {
  const Measure& measure = account.measure;
  const Sum sum = measure.sum.value_or(Sum());
  rows.add(
      table::Measure{.dimension = measure.dimension,
                     .name = measure.id,
                     .amount = sum.amount,
                     .population = sum.population,
                     .value = sum.population > 0 ? Value(sum.amount / sum.population) : Value(),
                     .score = score.score,
                     .weight = measure.weight,
                     .low = interval.low,
                     .high = interval.high,
                     .points_lost = score.share * (kBestScore - score.score.value_or(kBestScore)),
                     .title = account.text.title,
                     .unit = account.text.unit,
                     .reason = account.text.reason,
                     .remedy = account.text.remedy,
                     .missing = account.missing,
                     .about_history = account.is_about_history,
                     .prior = measure.scale.prior,
                     .value_for_10 = measure.scale.marks[0],
                     .value_for_9 = measure.scale.marks[1],
                     .value_for_7 = measure.scale.marks[2],
                     .value_for_5 = measure.scale.marks[3],
                     .value_for_0 = measure.scale.marks[4]});
}

/// As in "there are no tests (tests-that-check)".
std::string describe_missing(const std::vector<Account>& accounts, const std::string& dimension) {
  std::map<std::string, std::vector<std::string>> by_cause;
  for (const Account& account : accounts) {
    if (account.measure.dimension == dimension && !account.missing.empty())
      by_cause[account.missing].push_back(account.measure.id);
  }
  std::vector<std::string> causes;
  causes.reserve(by_cause.size());
  for (const auto& [cause, measures] : by_cause)
    causes.push_back(fmt::format("{} ({})", cause, join(measures, ", ")));
  return join(causes, "; ");
}

void add_dimension(const DimensionPolicy& policy, const DimensionScore& result,
                   const Interval& interval, const std::string& missing, Rows& rows) {
  rows.add(table::Score{.dimension = policy.id,
                        .weight = policy.weight,
                        .effective_weight = result.effective_weight,
                        .score = result.score,
                        .burden = result.score ? Value(burden_of(*result.score)) : Value(),
                        .coverage = result.coverage,
                        .burden_for_9 = burden_of(9),
                        .burden_for_7 = burden_of(kMedianScore),
                        .burden_for_5 = burden_of(5),
                        .question = policy.question,
                        .undecidable = policy.undecidable,
                        .low = interval.low,
                        .high = interval.high,
                        .missing = missing});
}

/// A rule's findings take their share of what the measure lacks to 10.
void charge(const Account& account, const MeasureScore& score, const std::string& rule,
            RuleCost& cost) {
  const auto found = account.rule_faults.find(rule);
  if (found == account.rule_faults.end() || found->second <= 0 || !account.measure.sum) return;
  const Scale& scale = account.measure.scale;
  const Sum sum = *account.measure.sum;
  const double fault = found->second;
  const double now = scale.score_of(sum);
  const double lost = (kBestScore - now) * fault / std::max(fault, scale.fault_of(sum));
  const Sum mended{sum.amount + (scale.is_higher_better() ? fault : -fault), sum.population};
  cost.penalty = cost.penalty.value_or(0) + lost / kBestScore;
  cost.points_lost += score.share * lost;
  cost.gain += score.share_of_total * (scale.score_of(mended) - now);
  if (!cost.half_multiple)
    cost.half_multiple = scale.fault_of({scale.marks[3] * sum.population, sum.population}) / fault;
}

RuleCost cost_of(const rules::Rule& rule, const std::vector<Account>& accounts,
                 const Scores& scores, const Policy& policy) {
  RuleCost cost;
  const std::string measure = policy.measure_of(rule);
  if (measure.empty()) return cost;
  for (size_t m = 0; m < accounts.size(); ++m) {
    if (accounts[m].measure.id == measure) {
      cost.weight = accounts[m].measure.weight;
      if (accounts[m].measure.sum) cost.penalty = cost.penalty.value_or(0);
    }
    charge(accounts[m], scores.measures[m], rule.id, cost);
  }
  // A risk is mended for its harm, so it is not offered for the points.
  if (policy.harm_of(rule)) cost.gain = 0;
  return cost;
}

int64_t own_lines(const Tree& tree) {
  int64_t lines = 0;
  for (const File& file : tree.files) {
    if (file.facts.cpp && file.is_hand_written()) lines += file.facts.lines;
  }
  return lines;
}

}  // namespace

Rows tabulate_measured_files(const std::vector<Account>& accounts) {
  Rows rows;
  for (size_t m = 0; m < accounts.size(); ++m) add_files(accounts[m], m, rows);
  return rows;
}

Verdict reach_verdict(const std::vector<Account>& accounts,
                      const std::vector<rules::Outcome>& outcomes, const Tree& tree,
                      const Policy& policy) {
  Sheet sheet;
  for (const DimensionPolicy& dimension : policy.dimensions())
    sheet.dimensions.push_back({dimension.id, dimension.weight});
  for (const Account& account : accounts) sheet.measures.push_back(account.measure);
  const Scores scores = compute_scores(sheet);
  const Intervals intervals = resample_folders(sheet, accounts, tree);

  Verdict verdict{.total = scores.total};
  const int64_t lines = own_lines(tree);
  verdict.rows.add(table::Verdict{.policy = policy.name(),
                                  .low = intervals.total.low,
                                  .high = intervals.total.high,
                                  .own_lines = lines,
                                  .in_benchmark = lines >= policy.least_lines()});
  for (size_t m = 0; m < accounts.size(); ++m)
    add_measure(accounts[m], scores.measures[m], intervals.measures[m], verdict.rows);
  for (size_t d = 0; d < scores.dimensions.size(); ++d) {
    const DimensionPolicy& dimension = policy.dimensions()[d];
    add_dimension(dimension, scores.dimensions[d], intervals.dimensions[d],
                  describe_missing(accounts, dimension.id), verdict.rows);
  }
  for (const ModuleScores& own : score_modules(sheet, accounts, tree)) {
    for (size_t d = 0; d < own.scores.dimensions.size(); ++d) {
      verdict.rows.add(table::ModuleScore{.module = own.module,
                                          .dimension = sheet.dimensions[d].dimension,
                                          .score = own.scores.dimensions[d].score,
                                          .coverage = own.scores.dimensions[d].coverage,
                                          .total = own.scores.total,
                                          .lines = own.lines});
    }
  }
  for (const rules::Outcome& outcome : outcomes)
    verdict.costs.push_back(cost_of(*outcome.rule, accounts, scores, policy));
  return verdict;
}

}  // namespace assay::score
