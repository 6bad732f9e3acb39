#include "report/sarif.h"

#include <algorithm>
#include <tuple>

#include "report/diff_formats.h"
#include "support/string_map.h"

namespace assay::report {
namespace {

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

/// The gravest first; within a severity the rules take turns, so that a cut silences none of them.
void add_results(const std::vector<compare::Finding>& findings, const char* state, SarifRun& run) {
  StringMap<size_t> turns;
  std::vector<std::tuple<int, size_t, size_t>> order;
  for (size_t i = 0; i < findings.size(); ++i) {
    if (!findings[i].suppression.empty()) continue;
    order.emplace_back(compare::rank_of(findings[i].severity), turns[findings[i].rule]++, i);
  }
  std::ranges::sort(order);
  for (const auto& [rank, turn, i] : order) {
    const compare::Finding& finding = findings[i];
    run.results.push_back({finding.rule, finding.severity, finding.path, finding.line,
                           finding.symbol, finding.message, finding.fingerprint, state});
  }
}

}  // namespace

std::string render_sarif(const ReportInput& input) {
  const compare::Summary revision = compare::read_summary(input.database, "");
  SarifRun run = start_run(revision, "assay");
  run.notices = revision.notices;
  add_results(compare::read_findings(input.database), "", run);
  return write_sarif(run);
}

std::string render_diff_sarif(const compare::Diff& diff) {
  SarifRun run = start_run(diff.head, "assay-diff");
  run.notices = diff.notices;
  add_results(diff.added, "new", run);
  add_results(diff.worse, "updated", run);
  add_results(diff.fixed, "absent", run);
  add_results(diff.unchanged, "unchanged", run);
  return write_sarif(run);
}

}  // namespace assay::report
