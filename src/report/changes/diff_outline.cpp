#include "report/changes/diff_outline.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "report/changes/api_section.h"
#include "report/escape.h"
#include "report/language.h"
#include "support/text.h"

namespace assay::report {
namespace {

constexpr size_t kRulesShown = 3;
constexpr size_t kLongestSubject = 60;

std::string place_of(const auto& thing) { return fmt::format("{}:{}", thing.path, thing.line); }

DiffItem item_of(const compare::StoredFinding& finding) {
  std::string text = fmt::format("[{}] {}", finding.rule, finding.message);
  if (!finding.previous_message.empty() && finding.previous_message != finding.message) {
    text += tr(" (was: {})", finding.previous_message);
  }
  if (!finding.commit.empty()) {
    text += tr(" — {} \"{}\" by {}", compare::short_id(finding.commit),
               abbreviate(finding.commit_subject, kLongestSubject), finding.commit_author);
  }
  if (!finding.suppression.empty()) text += tr(" — accepted: ") + finding.suppression;
  return {translated(finding.severity), place_of(finding), finding.symbol, text};
}

DiffItem item_of(const compare::NewSuppressRule& rule) {
  return {tr("not applied"), place_of(rule), rule.what, rule.reason};
}

DiffItem item_of(const compare::RegistrationChange& change) {
  const std::string backends = join(change.backends, ", ");
  std::string text = change.level == "backend" ? tr("backend ") + backends
                                               : std::string(trim(translated("term", change.kind)));
  if (change.level == "dtypes") text = tr("dtypes ") + join(change.dtypes, ", ");
  if (change.level != "backend" && !backends.empty()) text += tr(" on ") + backends;
  return {change.is_gain ? tr("gained") : tr("lost"), place_of(change), change.name, text};
}

DiffItem item_of(const compare::DependencyChange& change) {
  const bool has_both = !change.before.empty() && !change.after.empty();
  return {translated(change.change), place_of(change), change.name,
          change.before + (has_both ? " → " : "") + change.after};
}

DiffItem item_of(const compare::ModuleEdge& edge) {
  return {edge.is_in_cycle ? tr("on a cycle") : tr("new"), place_of(edge),
          edge.source + " → " + edge.target,
          edge.includes == 1 ? tr("includes ") + edge.header
                             : tr("{} includes, such as {}", edge.includes, edge.header)};
}

template <typename Thing>
DiffSection section_of(std::string title, const std::vector<Thing>& things) {
  DiffSection section{std::move(title)};
  for (const Thing& thing : things) section.items.push_back(item_of(thing));
  return section;
}

}  // namespace

std::vector<DiffSection> outline_diff(const compare::Diff& diff) {
  std::vector<DiffSection> sections = {
      section_of(tr("New findings"), diff.added),
      section_of(tr("Worse"), diff.worse),
      api_section(diff.api),
      section_of(tr("Newly suppressed findings"), diff.newly_suppressed),
      section_of(tr("New suppressions in assay.toml"), diff.suppress_rules),
      section_of(tr("Dependencies"), diff.dependencies),
      section_of(tr("Kernels and other registrations"), diff.registrations),
      section_of(tr("New edges between modules"), diff.module_edges),
      section_of(tr("Fixed"), diff.fixed)};
  std::erase_if(sections, [](const DiffSection& section) { return section.items.empty(); });
  return sections;
}

std::vector<compare::DimensionChange> score_rows(const compare::Diff& diff) {
  std::vector<compare::DimensionChange> rows = {{"total", 1, diff.base.score, diff.head.score}};
  if (format_change(diff.gated_before, diff.gated_after) !=
      format_change(diff.base.score, diff.head.score)) {
    rows.push_back({"without history", 1, diff.gated_before, diff.gated_after});
  }
  rows.insert(rows.end(), diff.dimensions.begin(), diff.dimensions.end());
  return rows;
}

std::string describe_side(const compare::Summary& side) {
  const std::string id = compare::short_id(side.revision);
  if (side.label == side.revision) return id;
  const bool needs_id =
      side.kind == "commit" && !contains(side.label, id) && !id.starts_with(side.label);
  return needs_id ? fmt::format("{} ({})", side.label, id) : side.label;
}

std::string describe_counts(const compare::Diff& diff) {
  const auto count = [](const auto& list) { return with_commas(static_cast<double>(list.size())); };
  return tr("{} new, {} fixed, {} worse", count(diff.added), count(diff.fixed), count(diff.worse));
}

std::string describe_rules(const compare::DimensionChange& dimension) {
  std::vector<std::string> parts;
  for (const compare::RuleChange& rule : dimension.rules) {
    if (rule.findings_before == rule.findings_after) continue;
    parts.push_back(fmt::format("{} {} → {}", rule.id, format_count(rule.findings_before),
                                format_count(rule.findings_after)));
  }
  if (const size_t all = parts.size(); all > kRulesShown) {
    parts.resize(kRulesShown);
    parts.push_back(tr("{} more", all - kRulesShown));
  }
  return join(parts, tr(", "));
}

std::string format_score(std::optional<double> score) {
  return score ? fmt::format("{:.2f}", *score) : "n/a";
}

std::string format_count(std::optional<double> count) {
  return count ? with_commas(*count) : "n/a";
}

std::string format_change(std::optional<double> before, std::optional<double> after) {
  if (!before || !after) return "n/a";
  const double hundredths = std::round((*after - *before) * 100);
  return hundredths == 0 ? "0.00" : fmt::format("{:+.2f}", hundredths / 100);
}

}  // namespace assay::report
