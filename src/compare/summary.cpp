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

}  // namespace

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
      "SELECT revision, kind, name, remote, time, score, subfolder FROM revisions WHERE is_shown");
  shown.step();
  Summary summary{.label = label,
                  .revision = shown.text(0),
                  .kind = shown.text(1),
                  .name = shown.text(2),
                  .remote = shown.text(3),
                  .subfolder = shown.text(6),
                  .time = shown.is_null(4) ? std::nullopt : std::optional(shown.integer(4)),
                  .score = shown.optional_real(5),
                  .rules = read_rule_summaries(database)};
  for (auto row = database.query("SELECT dimension, weight, score FROM scores"); row.step();)
    summary.dimensions.push_back({row.text(0), row.real(1), row.optional_real(2)});
  summary.sheet = read_sheet(database);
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
