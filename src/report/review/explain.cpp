#include "report/review/explain.h"

#include <fmt/core.h>

#include "report/escape.h"
#include "report/rows_output.h"
#include "support/text.h"

namespace assay::report {
namespace {

class Page {
 public:
  explicit Page(bool as_markdown) : as_markdown_(as_markdown) {}

  void heading(std::string_view text) {
    text_ += as_markdown_ ? "## " + for_markdown(text) + "\n\n" : for_terminal(text) + "\n\n";
  }

  void paragraph(std::string_view text) {
    constexpr size_t kWidth = 99;
    text_ +=
        as_markdown_ ? for_markdown(text) : join(wrap_to_width(for_terminal(text), kWidth), "\n");
    text_ += "\n\n";
  }

  void table(std::vector<std::vector<std::string>> rows) {
    text_ += as_markdown_ ? "```text\n" + render_table(std::move(rows)) + "```\n\n"
                          : render_table(std::move(rows)) + '\n';
  }

  void findings(const RuleReview& rule, size_t most) {
    for (size_t i = 0; i < rule.evidence.size() && i < most; ++i) {
      const Evidence& item = rule.evidence[i];
      const std::string place = fmt::format("{}:{} {}", item.path, item.line, item.symbol);
      const std::string message = item.description();
      text_ += as_markdown_
                   ? fmt::format("- {}: {}\n", as_markdown_code(place), for_markdown(message))
                   : fmt::format("  {}\n      {}\n", for_terminal(place), for_terminal(message));
    }
    if (!rule.evidence.empty()) text_ += '\n';
  }

  std::string finish() const { return std::string(trim(text_)) + '\n'; }

 private:
  bool as_markdown_;
  std::string text_;
};

void describe(Page& page, const auto& rule) {
  page.heading(fmt::format("{}: {} ({}, {})", rule.id, rule.title, rule.dimension, rule.severity));
  page.paragraph("Reason: " + rule.reason);
  page.paragraph("Remedy: " + rule.remedy);
}

}  // namespace

std::string explain_rule(const rules::Rule* rule, const RuleReview* result, bool as_markdown) {
  Page page(as_markdown);
  if (result != nullptr) {
    describe(page, *result);
  } else {
    describe(page, *rule);
  }
  if (rule != nullptr && !rule->thresholds.empty()) {
    std::vector<std::string> thresholds;
    for (const auto& [name, value] : rule->thresholds)
      thresholds.push_back(fmt::format("{} = {}", name, value));
    page.paragraph(fmt::format("Default thresholds, which [rules.{}] in assay.toml changes: {}.",
                               rule->id, join(thresholds, ", ")));
  }
  if (result == nullptr) return page.finish();
  std::string measured = fmt::format("In this revision: {}.", describe_rate(*result));
  if (result->penalty) {
    measured += fmt::format(
        " Penalty {:.3f} = rate / (rate + {:.3g}), at weight {}. It costs {} {:.2f}; mending it "
        "would raise the total by {:.2f}.",
        *result->penalty, result->half_rate, result->weight, result->dimension, result->points_lost,
        result->gain);
  }
  page.paragraph(measured);
  page.findings(*result, result->evidence.size());
  if (result->findings > std::ssize(result->evidence)) {
    page.paragraph(fmt::format("All {}: assay query --name findings {}",
                               with_commas(result->findings), result->id));
  }
  return page.finish();
}

std::string explain_dimension(const DimensionReview& dimension, bool as_markdown) {
  constexpr size_t kFindingsPerRule = 3;
  Page page(as_markdown);
  page.heading(dimension.score ? fmt::format("{}: {:.2f} of 10, {}", dimension.id, *dimension.score,
                                             standing_of(*dimension.score))
                               : dimension.id + ": not measured");
  page.paragraph(fmt::format("{} Its weight is {:.0f}%. Static reading cannot decide: {}",
                             dimension.question, dimension.weight * 100, dimension.undecidable));
  std::vector<std::vector<std::string>> rows = {
      {"rule", "weight", "half rate", "penalty", "points", "rate"}};
  for (const RuleReview& rule : dimension.rules) {
    if (rule.penalty) {
      rows.push_back({rule.id, fmt::format("{}", rule.weight),
                      fmt::format("{:.3g}%", rule.half_rate * 100),
                      fmt::format("{:.3f}", *rule.penalty),
                      fmt::format("{:.2f}", 0 - rule.points_lost), describe_rate(rule)});
    } else if (!rule.is_strength()) {
      rows.push_back({rule.id, rule.is_scored ? "" : "advisory", "", "", "", describe_rate(rule)});
    }
  }
  if (rows.size() > 1) page.table(std::move(rows));
  if (dimension.score) {
    page.paragraph(
        fmt::format("A penalty is rate / (rate + half rate). Their weighted mean is the burden, "
                    "{:.3f}. In the benchmark, burdens of {:.3f}, {:.3f} and {:.3f} "
                    "score 9, 7 and 5, so this one scores {:.2f}. It is {:.1f}% of the total, and "
                    "rests on {:.0f}% of its rules' weight.",
                    *dimension.burden, dimension.benchmark_burdens[0],
                    dimension.benchmark_burdens[1], dimension.benchmark_burdens[2],
                    *dimension.score, dimension.effective_weight * 100, dimension.coverage * 100));
  }
  for (const RuleReview& rule : dimension.rules) {
    if (rule.findings == 0) continue;
    page.paragraph(fmt::format("{} ({}, {}):", rule.title,
                               rule.is_strength() ? "strength" : rule.id,
                               with_commas(rule.findings)));
    page.findings(rule, kFindingsPerRule);
  }
  return page.finish();
}

}  // namespace assay::report
