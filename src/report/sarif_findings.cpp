#include "report/sarif_findings.h"

#include <algorithm>
#include <tuple>

#include "support/string_map.h"

namespace assay::report {

SarifRun start_run(const compare::Summary& revision, std::string category) {
  SarifRun run{.category = std::move(category),
               .remote = revision.remote,
               .commit = revision.kind == "commit" ? revision.revision : ""};
  for (const compare::RuleSummary& rule : revision.rules) {
    if (rule.severity == "strength") continue;
    run.rules.push_back(
        {rule.id, rule.title, rule.reason, rule.remedy, rule.severity, rule.dimension});
  }
  return run;
}

void add_results(const std::vector<compare::StoredFinding>& findings, const char* state,
                 SarifRun& run) {
  StringMap<size_t> turns;
  std::vector<std::tuple<int, size_t, size_t>> order;
  for (size_t i = 0; i < findings.size(); ++i) {
    if (!findings[i].suppression.empty()) continue;
    order.emplace_back(compare::rank_of(findings[i].severity), turns[findings[i].rule]++, i);
  }
  std::ranges::sort(order);
  for (const auto& [rank, turn, i] : order) {
    const compare::StoredFinding& finding = findings[i];
    run.results.push_back({finding.rule, finding.severity, finding.path, finding.line,
                           finding.symbol, finding.message, finding.shortest_fingerprint, state,
                           finding.fingerprint});
  }
}

}  // namespace assay::report
