#include "compare/comparison.h"

#include <algorithm>

#include <fmt/format.h>

#include "assay/error.h"
#include "compare/ends.h"
#include "compare/sides.h"
#include "scan/load_tree.h"
#include "scan/snapshot.h"
#include "support/text.h"

namespace assay::compare {
namespace {

void list_new_suppress_rules(const scan::UserPolicy& base, const scan::UserPolicy& head,
                             Diff& diff) {
  const auto scope_of = [](const config::Setting& rule) {
    std::vector<std::string> parts;
    for (const char* key : {"rule", "path", "symbol", "fingerprint"}) {
      if (rule[key].is_set())
        parts.push_back(fmt::format("{} {}", key, join(rule[key].strings(), ", ")));
    }
    return parts.empty() ? "every finding" : join(parts, "; ");
  };
  StringSet known;
  for (const config::Setting& rule : base.settings["suppress"].items) known.insert(scope_of(rule));
  for (const config::Setting& rule : head.settings["suppress"].items) {
    if (known.contains(scope_of(rule))) continue;
    diff.suppress_rules.push_back({rule.file, rule.line, scope_of(rule), rule["reason"].text});
  }
}

void compare_policies(const scan::Scanner& scanner, const scan::UserPolicy& base,
                      const scan::Target& head, Diff& diff) {
  try {
    const scan::UserPolicy own = scanner.policy_at(head);
    if (own.digest == base.digest) return;
    diff.notices.emplace_back("assay.toml or its rules changed. Both sides are judged by BASE's.");
    list_new_suppress_rules(base, own, diff);
  } catch (const Error& error) {
    diff.notices.push_back(
        fmt::format("HEAD's assay.toml cannot be used once merged: {}", error.what()));
  }
}

void add_notices(Diff& diff) {
  collect_notices({diff.base, diff.head}, diff.notices);
  diff.notices.insert(diff.notices.end(), diff.api.notices.begin(), diff.api.notices.end());
  std::vector<std::string> left_out;
  for (const RuleSummary& rule : diff.head.rules) {
    const bool is_judging = !rule.is_about_history && rule.severity != "strength";
    if (is_judging && !is_comparable(diff, rule.id)) left_out.push_back(rule.id);
  }
  if (left_out.empty()) return;
  diff.notices.push_back(
      fmt::format("Not compared, for want of their input: {}.", join(left_out, ", ")));
}

}  // namespace

Diff compare_revisions(scan::Scanner& scanner, const std::vector<std::string>& revisions,
                       bool worktree) {
  const scan::Location& location = scanner.location();
  if (!location.repository) throw Error(location.root + " is not a git repository");
  const Ends ends = read_ends(*location.repository, revisions, worktree);
  const scan::Snapshot base_files = scan::take_snapshot(location, ends.base);
  scan::Snapshot head_files = scan::take_snapshot(location, ends.head);

  // A change must not judge itself.
  const scan::UserPolicy policy = scanner.policy_at(ends.base);
  scanner.expect({base_files.head, head_files.head});
  const store::Database base = scan_whole(scanner, ends.base, policy, "BASE");
  const store::Database head = scan_whole(scanner, ends.head, policy, "HEAD");

  Diff diff{.base = read_summary(base, ends.base_label),
            .head = read_summary(head, worktree ? "work tree" : ends.head.revision)};
  Movement movement(*base_files.source, *head_files.source);
  const Sides sides{base, head, movement, *base_files.source, *head_files.source};
  compare_scores(sides, diff);
  compare_findings(sides, diff);
  attribute_findings(sides, diff);
  compare_registrations(sides, diff);
  compare_dependencies(sides, diff);
  compare_module_edges(sides, diff);
  diff.api = compare_api(base, *base_files.source, head, *head_files.source);
  compare_policies(scanner, policy, ends.head, diff);
  add_notices(diff);
  withhold_unread(sides, diff);
  diff.read_head = [files = std::shared_ptr(std::move(head_files.source))](std::string_view path) {
    return scan::reader_of(*files)(path);
  };
  return diff;
}

}  // namespace assay::compare
