#include <fmt/format.h>

#include "report/conformance/formats.h"
#include "report/escape.h"
#include "report/language.h"
#include "report/rows_output.h"

namespace assay::report {
namespace {

constexpr std::string_view kIndent = "           ";
constexpr size_t kMinQuoteWidth = 60;

std::string coloured(const std::string& verdict, const TextStyle& style) {
  const std::string word = translated("conform", verdict);
  if (verdict == "unchecked") return word;
  const std::string bold = style.paint(TextStyle::kBold, word);
  if (verdict == "healthy") return style.paint(TextStyle::kGreen, bold);
  return style.paint(verdict == "red" ? TextStyle::kRed : TextStyle::kYellow, bold);
}

std::string describe_aspect(const AspectRecord& row, const TextStyle& style) {
  constexpr size_t kMarkWidth = 9;
  const std::string mark = translated("conform", mark_of(row.status));
  std::string text =
      tr("  {}{}{}: {}\n", mark,
         row.status == "unknown" ? std::string(kMarkWidth - display_width(mark), ' ') : "       ",
         for_terminal(row.aspect + (row.is_advice() ? tr(" (advice)") : "")),
         for_terminal(row.message));
  if (!row.design_path.empty()) {
    text += tr("{}design  {}:{}", kIndent, for_terminal(row.design_path), row.design_line);
    if (!row.design_text.empty()) {
      text +=
          "  " + fit_width(for_terminal(row.design_text), std::max(style.width, kMinQuoteWidth));
    }
    text += '\n';
  }
  text += tr("{}code    {}:{}  {}\n", kIndent, for_terminal(row.path), row.line,
             for_terminal(row.symbol));
  if (row.code_text.empty()) return text;
  return text +
         fmt::format("{}        {}\n", kIndent,
                     fit_width(for_terminal(row.code_text), std::max(style.width, kMinQuoteWidth)));
}

std::string describe_operator(const ConformanceRecord& record, const TextStyle& style) {
  const OperatorRecord& subject = record.operators.front();
  std::string text = tr("{}, from {}\n", for_terminal(record.title_of(subject)), record.source());
  if (!subject.red_because.empty())
    text += tr("Red, since {}.", for_terminal(subject.red_because)) + '\n';
  std::string_view level;
  for (const AspectRecord& row : subject.aspects) {
    const std::string_view group =
        row.status == "violation" ? "violations" : std::string_view(row.level);
    if (group != level) text += fmt::format("\n{}\n", translated("conform", level = group));
    text += describe_aspect(row, style);
  }
  return text + tr("\nVerdict: {} ({})\n", coloured(subject.verdict, style), subject.tally());
}

std::string summarise(const ConformanceRecord& record) {
  std::vector<std::vector<std::string>> rows{{tr("verdict"), tr("violations"), tr("warnings"),
                                              tr("ok"), tr("unknown"), tr("operator"),
                                              tr("worst deviation")}};
  for (const OperatorRecord& subject : record.operators) {
    const AspectRecord* worst = subject.worst_aspect();
    rows.push_back({translated("conform", subject.verdict), std::to_string(subject.violations),
                    std::to_string(subject.warnings), std::to_string(subject.agreed),
                    std::to_string(subject.undecided), subject.folder,
                    worst == nullptr ? "" : worst->message});
  }
  return tr(
      "{}, from {}\n\n{}\n{}\nFor one operator's record, run `assay conform` on its folder.\n",
      for_terminal(record.name), record.source(), render_table(std::move(rows)), record.tally());
}

}  // namespace

std::string render_conformance_text(const ConformanceRecord& record, const TextStyle& style) {
  return record.operators.size() == 1 ? describe_operator(record, style) : summarise(record);
}

}  // namespace assay::report
