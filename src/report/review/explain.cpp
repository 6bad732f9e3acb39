#include "report/review/explain.h"

#include <fmt/format.h>

#include "report/escape.h"
#include "report/language.h"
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
                   ? tr("- {}: {}\n", as_markdown_code(place), for_markdown(message))
                   : fmt::format("  {}\n      {}\n", for_terminal(place), for_terminal(message));
    }
    if (!rule.evidence.empty()) text_ += '\n';
  }

  void burdens(const MeasureReview& measure, size_t most) {
    for (size_t i = 0; i < measure.burdens.size() && i < most; ++i) {
      const Burden& item = measure.burdens[i];
      text_ += tr("{} {}  {}, costs {:.3f}\n", as_markdown_ ? '-' : ' ',
                  as_markdown_ ? as_markdown_code(item.place()) : for_terminal(item.place()),
                  item.share(), item.points);
    }
    if (!measure.burdens.empty()) text_ += '\n';
  }

  std::string finish() const { return std::string(trim(text_)) + '\n'; }

 private:
  bool as_markdown_;
  std::string text_;
};

void describe(Page& page, const auto& rule) {
  page.heading(tr("{}: {} ({}, {})", rule.id, translated(rule.id, rule.title),
                  translated(rule.dimension), translated(rule.severity)));
  page.paragraph(tr("Reason: ") + translated(rule.id, rule.reason));
  page.paragraph(tr("Remedy: ") + translated(rule.id, rule.remedy));
}

std::string scored(double score, const Interval& interval) {
  return tr("{:.2f} of 10{}", score, interval.low ? tr(" ({})", interval.text()) : "");
}

void add_measures(Page& page, const DimensionReview& dimension) {
  constexpr size_t kFilesPerMeasure = 3;
  if (dimension.measures.empty()) return;
  std::vector<std::vector<std::string>> rows = {
      {tr("measure"), tr("weight"), tr("score"), tr("interval"), tr("benchmark"), tr("here")}};
  for (const MeasureReview& measure : dimension.measures) {
    rows.push_back({measure.id, fmt::format("{:g}", measure.weight),
                    measure.score ? fmt::format("{:.2f}", *measure.score) : "",
                    measure.interval.text(), as_percent(measure.marks[2]), measure.description()});
  }
  page.table(std::move(rows));
  if (dimension.score) {
    page.paragraph(tr(
        "The score is the weighted mean of these measures, and {:.1f}% of the total. A measure at "
        "the benchmark's share scores 7; `assay explain MEASURE` gives its scale.",
        dimension.effective_weight * 100));
  }
  for (const MeasureReview& measure : dimension.measures) {
    if (measure.burdens.empty()) continue;
    page.paragraph(tr("{} ({}) costs {:.2f}, most of all in:", measure.title, measure.id,
                      measure.points_lost));
    page.burdens(measure, kFilesPerMeasure);
  }
}

void add_evidence(Page& page, const std::vector<RuleReview>& rules) {
  constexpr size_t kFindingsPerRule = 3;
  std::vector<std::vector<std::string>> rows = {
      {tr("rule"), tr("evidence of"), tr("points"), tr("rate")}};
  for (const RuleReview& rule : rules) {
    if (rule.is_strength()) continue;
    rows.push_back({rule.id, rule.is_scored ? rule.measure : tr("advisory"),
                    rule.penalty ? fmt::format("{:.2f}", 0 - rule.points_lost) : "",
                    describe_rate(rule)});
  }
  if (rows.size() > 1) page.table(std::move(rows));
  for (const RuleReview& rule : rules) {
    if (rule.findings == 0) continue;
    page.paragraph(tr("{} ({}, {}):", rule.title, rule.is_strength() ? tr("strength") : rule.id,
                      with_commas(rule.findings)));
    page.findings(rule, kFindingsPerRule);
  }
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
    page.paragraph(tr("Default thresholds, which [rules.{}] in assay.toml changes: {}.", rule->id,
                      join(thresholds, tr(", "))));
  }
  if (result == nullptr) return page.finish();
  std::string measured = tr("In this revision: {}.", describe_rate(*result));
  if (result->penalty) {
    measured +=
        tr("{} It costs {} {:.2f}; mending it would raise the total by {:.2f}.",
           result->measure.empty() ? "" : tr(" It is evidence of the measure {}.", result->measure),
           translated(result->dimension), result->points_lost, result->gain);
  }
  page.paragraph(measured);
  page.findings(*result, result->evidence.size());
  if (result->findings > std::ssize(result->evidence)) {
    page.paragraph(
        tr("All {}: assay query --name findings {}", with_commas(result->findings), result->id));
  }
  return page.finish();
}

std::string explain_dimension(const DimensionReview& dimension, const std::string& standing,
                              bool as_markdown) {
  Page page(as_markdown);
  page.heading(dimension.score ? tr("{}: {}, {}", translated(dimension.id),
                                    scored(*dimension.score, dimension.interval), standing)
                               : translated(dimension.id) + tr(": not measured"));
  page.paragraph(tr("{} Its weight is {:.0f}%. Static reading cannot decide: {}",
                    dimension.question, dimension.weight * 100, dimension.undecidable));
  add_measures(page, dimension);
  add_evidence(page, dimension.rules);
  return page.finish();
}

std::string explain_measure(const MeasureReview& measure, const DimensionReview& dimension,
                            bool as_markdown) {
  Page page(as_markdown);
  page.heading(tr("{}: {} ({}, weight {:g})", measure.id, measure.title, translated(dimension.id),
                  measure.weight));
  page.paragraph(tr("Reason: ") + measure.reason);
  page.paragraph(tr("Remedy: ") + measure.remedy);
  page.paragraph(tr("Scale: ") + measure.scale());
  if (!measure.score) {
    page.paragraph(tr("Not measured: {}.", measure.missing));
    return page.finish();
  }
  page.paragraph(tr("In this revision: {}, which scores {} and costs {} {:.2f}.",
                    measure.description(), scored(*measure.score, measure.interval),
                    translated(dimension.id), measure.points_lost));
  page.burdens(measure, measure.burdens.size());
  if (!measure.burdens.empty())
    page.paragraph(tr("Every file: assay query --name burdens ") + measure.id);
  std::vector<RuleReview> evidence = dimension.rules;
  std::erase_if(evidence, [&](const RuleReview& rule) { return rule.measure != measure.id; });
  add_evidence(page, evidence);
  return page.finish();
}

}  // namespace assay::report
