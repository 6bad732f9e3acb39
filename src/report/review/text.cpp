#include "support/text.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "compare/summary.h"
#include "report/escape.h"
#include "report/language.h"
#include "report/review/formats.h"
#include "report/review/review.h"

namespace assay::report {
namespace {

constexpr int kBarCells = 20;
constexpr size_t kModulesShown = 5;
constexpr size_t kWidestParagraph = 120;

/// By the score as it is printed, with one decimal, as on the HTML page.
std::string_view colour_of(double score) {
  if (score >= 6.95) return TextStyle::kGreen;
  return score >= 4.95 ? TextStyle::kYellow : TextStyle::kRed;
}

class Scorecard {
 public:
  Scorecard(const Review& review, const TextStyle& style) : review_(review), style_(style) {}

  std::string render() {
    add_heading();
    for (const DimensionReview& dimension : review_.dimensions) {
      add_dimension(dimension);
      for (const Headline& line : review_.headlines.of(dimension.id)) add_headline(line);
    }
    text_ += '\n';
    add_modules();
    add_gaps();
    add_risks();
    add_fixes();
    return text_;
  }

 private:
  /// The head is never cut, because it is what a reader copies into an editor.
  void add_line(const std::string& head, const std::string& tail) {
    constexpr size_t kLeastTail = 12;
    const std::string safe = for_terminal(head);
    const size_t used = display_width(safe) + 2;
    text_ += safe;
    if (!tail.empty() && used + kLeastTail <= style_.width)
      text_ += "  " +
               style_.paint(TextStyle::kFaint, fit_width(for_terminal(tail), style_.width - used));
    text_ += '\n';
  }

  void add_heading() {
    std::string subject = review_.subject();
    if (review_.kind == "commit") subject += " @ " + compare::short_id(review_.revision);
    if (review_.kind == "worktree") subject += tr(" (work tree)");
    add_line(
        subject,
        tr("{} C++ files, {} lines{}", with_commas(static_cast<double>(review_.cpp_files)),
           with_commas(static_cast<double>(review_.cpp_lines)),
           review_.profiles.empty() ? "" : tr("; profile ") + join(review_.profiles, tr(", "))));
    if (!review_.total) {
      text_ += tr("Total not measured\n\n");
      return;
    }
    const std::string range = review_.interval.text();
    text_ += fmt::format(
        "{}  {}{}\n\n", style_.paint(TextStyle::kBold, tr("Total {:.1f} / 10", *review_.total)),
        range.empty() ? "" : "(" + range + ")  ", review_.standing(*review_.total));
  }

  void add_dimension(const DimensionReview& dimension) {
    const std::string name =
        style_.paint(TextStyle::kBold, pad_to_width(translated(dimension.id), 13));
    if (!dimension.score) {
      text_ += tr("{} n/a  {}  weight {:.0f}%, too little to measure\n", name,
                  std::string(kBarCells, ' '), dimension.weight * 100);
      return;
    }
    std::string bar;
    for (int cell = 0; cell < kBarCells; ++cell)
      bar += cell < std::lround(*dimension.score * kBarCells / 10) ? "█" : "░";
    constexpr size_t kColumnsTaken = 13 + 4 + 2 + kBarCells + 2;
    std::string tail = tr("weight {:.0f}%", dimension.weight * 100);
    if (dimension.interval.low) tail.insert(0, "(" + dimension.interval.text() + ")  ");
    if (dimension.coverage < 1) tail += tr(", {:.0f}% measured", dimension.coverage * 100);
    if (const MeasureReview* weakest = dimension.weakest()) {
      const std::string more =
          for_terminal(tr(", costliest: {} {:.1f}", weakest->id, weakest->score.value_or(0)));
      if (kColumnsTaken + display_width(tail + more) <= style_.width) tail += more;
    }
    text_ += fmt::format("{}{:4.1f}  {}  {}\n", name, *dimension.score,
                         style_.paint(colour_of(*dimension.score), bar), tail);
  }

  void add_headline(const Headline& line) {
    constexpr size_t kLongestSymbol = 120;
    const std::string place =
        for_terminal(fmt::format("  {} {}:{} {}", line.is_strength() ? '+' : '-', line.path,
                                 line.line, abbreviate(line.symbol, kLongestSymbol)));
    const bool has_more = line.rule_findings > 1 && !line.is_strength();
    text_ += place + '\n';
    add_paragraph(fmt::format("{} [{}]{}", line.text, line.rule,
                              has_more ? tr(" One of {}.", with_commas(line.rule_findings)) : ""),
                  "    ");
  }

  void add_paragraph(const std::string& text, const std::string& indent = {}) {
    const size_t width = std::min(style_.width, kWidestParagraph) - indent.size();
    for (const std::string& line : wrap_to_width(for_terminal(text), width))
      text_ += indent + line + '\n';
  }

  void add_modules() {
    if (review_.modules.size() < 2 || !review_.total) return;
    std::vector<std::string> parts;
    for (const ModuleReview& module : review_.modules) {
      if (module.total && parts.size() < kModulesShown)
        parts.push_back(fmt::format("{} {:.1f}", module.name, *module.total));
    }
    text_ +=
        fit_width(for_terminal(tr("Largest modules: ") + join(parts, tr(", "))), style_.width) +
        '\n';
  }

  void add_gaps() {
    int suppressed = 0;
    for (const DimensionReview& dimension : review_.dimensions) {
      for (const RuleReview& rule : dimension.rules) suppressed += rule.suppressed;
    }
    if (suppressed > 0)
      add_line(tr("Suppressed findings: {}", suppressed), "assay query --name suppressed");
    add_paragraph(review_.headlines.apart);
    for (const std::string& gap : review_.gaps()) add_paragraph(gap);
  }

  void add_risks() {
    if (review_.risks.empty()) return;
    text_ += style_.paint(TextStyle::kBold, tr("Risks, the most harmful first")) + '\n';
    for (const Risk& risk : review_.risks) {
      add_line(fmt::format("  ! {}:{} {} [{}{}]", risk.path, risk.line, risk.symbol, risk.rule,
                           risk.findings > 1 ? " ×" + with_commas(risk.findings) : ""),
               risk.message);
    }
  }

  void add_fixes() {
    const std::vector<const RuleReview*> fixes = review_.best_fixes();
    if (fixes.empty()) return;
    text_ += style_.paint(TextStyle::kBold, tr("Fixes that would raise the total most")) +
             style_.paint(TextStyle::kFaint, tr("  (details: assay explain RULE)")) + '\n';
    for (const RuleReview* rule : fixes) {
      add_line(fmt::format("  +{:.2f} {} ({})", rule->gain, rule->id, with_commas(rule->findings)),
               rule->remedy);
    }
  }

  const Review& review_;
  const TextStyle& style_;
  std::string text_;
};

}  // namespace

std::string render_text(const ReportInput& input) {
  const Review review = read_review(input.database, 0);
  return Scorecard(review, input.style).render();
}

}  // namespace assay::report
