#include <algorithm>
#include <tuple>

#include "compare/matching.h"
#include "compare/sides.h"

namespace assay::compare {
namespace {

std::vector<StoredFinding> comparable_findings(const store::Database& database, const Diff& diff) {
  StringSet rules;
  for (const RuleSummary& rule : diff.head.rules) {
    if (is_comparable(diff, rule.id)) rules.insert(rule.id);
  }
  std::vector<StoredFinding> findings = read_findings(database);
  std::erase_if(findings,
                [&](const StoredFinding& finding) { return !rules.contains(finding.rule); });
  return findings;
}

void sort_gravest_first(std::vector<StoredFinding>& findings) {
  std::ranges::sort(findings, [](const StoredFinding& a, const StoredFinding& b) {
    if (a.severity != b.severity) return rank_of(a.severity) < rank_of(b.severity);
    return std::tie(a.rule, a.path, a.line, a.fingerprint) <
           std::tie(b.rule, b.path, b.line, b.fingerprint);
  });
}

void classify(StoredFinding after, const StoredFinding* before, Diff& diff) {
  if (!after.suppression.empty()) {
    if (before == nullptr || before->suppression.empty()) {
      diff.newly_suppressed.push_back(std::move(after));
    }
  } else if (before == nullptr) {
    diff.added.push_back(std::move(after));
  } else if (after.value > before->value || rank_of(after.severity) < rank_of(before->severity)) {
    after.previous_message = before->message;
    after.previous_amount = before->amount;
    diff.worse.push_back(std::move(after));
  } else {
    diff.unchanged.push_back(std::move(after));
  }
}

}  // namespace

void compare_findings(const Sides& sides, Diff& diff) {
  const std::vector<StoredFinding> base = comparable_findings(sides.base, diff);
  std::vector<StoredFinding> head = comparable_findings(sides.head, diff);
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
