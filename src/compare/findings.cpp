#include <algorithm>
#include <tuple>

#include "compare/matching.h"
#include "compare/sides.h"

namespace assay::compare {
namespace {

std::vector<Finding> comparable_findings(const store::Database& database, const Diff& diff) {
  StringSet rules;
  for (const RuleSummary& rule : diff.head.rules) {
    if (is_comparable(diff, rule.id)) rules.insert(rule.id);
  }
  std::vector<Finding> findings = read_findings(database);
  std::erase_if(findings, [&](const Finding& finding) { return !rules.contains(finding.rule); });
  return findings;
}

void sort_gravest_first(std::vector<Finding>& findings) {
  std::ranges::sort(findings, [](const Finding& a, const Finding& b) {
    if (a.severity != b.severity) return rank_of(a.severity) < rank_of(b.severity);
    return std::tie(a.rule, a.path, a.line, a.fingerprint) <
           std::tie(b.rule, b.path, b.line, b.fingerprint);
  });
}

void classify(Finding after, const Finding* before, Diff& diff) {
  if (!after.suppression.empty()) {
    if (before == nullptr || before->suppression.empty()) {
      diff.newly_suppressed.push_back(std::move(after));
    }
  } else if (before == nullptr) {
    diff.added.push_back(std::move(after));
  } else if (after.amount > before->amount || rank_of(after.severity) < rank_of(before->severity)) {
    after.previous_message = before->message;
    after.previous_amount = before->amount;
    diff.worse.push_back(std::move(after));
  } else {
    diff.unchanged.push_back(std::move(after));
  }
}

}  // namespace

int rank_of(const std::string& severity) {
  if (severity == "error") return 0;
  if (severity == "warning") return 1;
  return severity == "note" ? 2 : 3;
}

std::vector<Finding> read_findings(const store::Database& database) {
  std::vector<Finding> findings;
  for (auto row = database.query(
           "SELECT r.rule, r.dimension, n.severity, f.path, n.line, n.symbol, n.message,"
           " n.fingerprint, f.module, n.amount, coalesce(n.identity, n.symbol), n.cause,"
           " n.suppression, n.suppressed_at, n.commit_id"
           " FROM finding n JOIN rule_results r USING (rule_id) JOIN files f USING (file_id)"
           " WHERE n.revision_id = (SELECT id FROM shown_revision) AND n.severity <> 'strength'"
           " ORDER BY n.rule_id, n.seq");
       row.step();) {
    findings.push_back({row.text(0), row.text(1), row.text(2), row.text(3),
                        static_cast<int>(row.integer(4)), row.text(5), row.text(6), row.text(7),
                        row.text(8), row.real(9), row.text(10), row.text(11), row.text(12),
                        row.text(13), row.text(14)});
  }
  return findings;
}

void compare_findings(const Sides& sides, Diff& diff) {
  const std::vector<Finding> base = comparable_findings(sides.base, diff);
  std::vector<Finding> head = comparable_findings(sides.head, diff);
  const std::vector<std::optional<size_t>> matches = match_findings(base, head, sides.movement);
  std::vector<bool> remains(base.size());
  for (size_t i = 0; i < head.size(); ++i) {
    const std::optional<size_t> match = matches[i];
    if (match) remains[*match] = true;
    classify(std::move(head[i]), match ? &base[*match] : nullptr, diff);
  }
  for (size_t i = 0; i < base.size(); ++i) {
    if (!remains[i] && base[i].suppression.empty()) diff.fixed.push_back(base[i]);
  }
  for (auto* list :
       {&diff.added, &diff.fixed, &diff.worse, &diff.unchanged, &diff.newly_suppressed}) {
    sort_gravest_first(*list);
  }
}

}  // namespace assay::compare
