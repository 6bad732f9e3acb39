#include "compare/summary.h"

#include <algorithm>
#include <map>

#include "compare/stored_sheet.h"
#include "rules/named_query.h"
#include "rules/unread.h"
#include "support/text.h"

namespace assay::compare {
namespace {

std::vector<RuleSummary> read_rule_summaries(const store::Database& database) {
  std::vector<RuleSummary> rules;
  for (auto row = database.query(
           "SELECT rule, dimension, severity, title, reason, remedy, about_history, missing_input,"
           " iif(outcome = 'measured', findings, NULL), weight, penalty, points_lost"
           " FROM rule_results ORDER BY rule");
       row.step();) {
    rules.push_back(
        {row.text(0), row.text(1), row.text(2), row.text(3), row.text(4), row.text(5),
         row.integer(6) != 0, row.text(7),
         row.is_null(8) ? std::nullopt : std::optional(static_cast<int>(row.integer(8))),
         row.real(9), row.optional_real(10), row.real(11)});
  }
  return rules;
}

std::vector<MeasureSummary> read_shares(const store::Database& database,
                                        const score::Sheet& sheet) {
  const score::Scores scores = score::compute_scores(sheet);
  std::vector<MeasureSummary> shares;
  auto rules = database.prepare(
      "SELECT rule FROM rule_results WHERE ?1 IN (measure, 'rule:' || rule) ORDER BY rule");
  for (auto row = database.query("SELECT title, unit, about_history, low, high, missing"
                                 " FROM measures ORDER BY measure_id");
       row.step();) {
    const score::Measure& measure = sheet.measures.at(shares.size());
    const score::MeasureScore& result = scores.measures.at(shares.size());
    shares.push_back({.id = measure.id,
                      .dimension = measure.dimension,
                      .title = row.text(0),
                      .unit = row.text(1),
                      .is_about_history = row.integer(2) != 0,
                      .scale = measure.scale,
                      .sum = measure.sum,
                      .score = result.score,
                      .bounds = {row.optional_real(3), row.optional_real(4)},
                      .share = result.share,
                      .missing = row.text(5)});
    for (rules.with(measure.id); rules.step();) shares.back().rules.push_back(rules.text(0));
  }
  return shares;
}

}  // namespace

const MeasureSummary* Summary::find_share(const std::string& id) const {
  const auto found = std::ranges::find(shares, id, &MeasureSummary::id);
  return found == shares.end() ? nullptr : &*found;
}

const RuleSummary* Summary::find_rule(const std::string& id) const {
  const auto found = std::ranges::find(rules, id, &RuleSummary::id);
  return found == rules.end() ? nullptr : &*found;
}

std::optional<double> Summary::measure(const std::string& wanted) const {
  const auto found = std::ranges::find(measures, wanted, &Measure::name);
  return found == measures.end() ? std::nullopt : found->value;
}

Summary read_summary(const store::Database& database, const std::string& label) {
  auto shown = database.query(
      "SELECT revision, kind, name, remote, time, score, subfolder, policy, low, high"
      " FROM revisions WHERE is_shown");
  shown.step();
  Summary summary{.label = label,
                  .revision = shown.text(0),
                  .kind = shown.text(1),
                  .name = shown.text(2),
                  .remote = shown.text(3),
                  .subfolder = shown.text(6),
                  .time = shown.is_null(4) ? std::nullopt : std::optional(shown.integer(4)),
                  .score = shown.optional_real(5),
                  .rules = read_rule_summaries(database),
                  .sheet = read_sheet(database),
                  .policy = shown.text(7),
                  .bounds = {shown.optional_real(8), shown.optional_real(9)}};
  for (auto row = database.query("SELECT dimension, weight, score, low, high, missing FROM scores");
       row.step();) {
    summary.dimensions.push_back({row.text(0),
                                  row.real(1),
                                  row.optional_real(2),
                                  {row.optional_real(3), row.optional_real(4)},
                                  row.text(5)});
  }
  summary.shares = read_shares(database, summary.sheet);
  const bool is_judged = rules::why_unjudged(database).empty();
  for (auto row = rules::prepare_query(database, rules::find_named_query("key-measures"));
       row.step();) {
    summary.measures.push_back({row.text(0), is_judged ? row.optional_real(1) : std::nullopt});
  }
  for (auto row = database.query("SELECT message FROM notices"); row.step();) {
    summary.notices.push_back(row.text(0));
  }
  return summary;
}

void collect_notices(const std::vector<Summary>& revisions, std::vector<std::string>& notices) {
  if (!revisions.empty() && !revisions.front().subfolder.empty()) {
    notices.push_back("Only the subfolder " + revisions.front().subfolder +
                      " is compared; changes outside it are not seen.");
  }
  std::map<std::string, std::vector<std::string>> labels;
  for (const Summary& revision : revisions) {
    for (const std::string& notice : revision.notices) labels[notice].push_back(revision.label);
  }
  for (const auto& [notice, names] : labels) {
    notices.push_back(names.size() == revisions.size() ? notice
                                                       : join(names, ", ") + ": " + notice);
  }
}

}  // namespace assay::compare
