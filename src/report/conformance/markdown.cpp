#include <fmt/format.h>

#include "report/conformance/formats.h"
#include "report/escape.h"
#include "report/language.h"

namespace assay::report {
namespace {

std::string table_head() {
  return tr(
      "| Level | Aspect | Status | The design says | The code | Result "
      "|\n|---|---|---|---|---|---|\n");
}

std::string place(std::string_view path, int64_t line) {
  return as_markdown_code(fmt::format("{}:{}", path, line));
}

std::string aspect_row(const AspectRecord& row) {
  const std::string design = row.design_path.empty() ? ""
                                                     : place(row.design_path, row.design_line) +
                                                           " " + for_markdown(row.design_text);
  return fmt::format("| {} | {}{} | {} | {} | {} {}{} | {} |\n", translated("conform", row.level),
                     for_markdown(row.aspect), row.is_advice() ? tr(" (advice)") : "",
                     translated("conform", mark_of(row.status)), design, place(row.path, row.line),
                     as_markdown_code(row.symbol),
                     row.code_text.empty() ? "" : ": " + for_markdown(row.code_text),
                     for_markdown(row.message));
}

std::string red_note(const OperatorRecord& subject) {
  return subject.red_because.empty()
             ? ""
             : tr("Red, since {}.", for_markdown(subject.red_because)) + "\n\n";
}

std::string describe_operator(const ConformanceRecord& record) {
  const OperatorRecord& subject = record.operators.front();
  std::string text =
      tr("# Conformance of {}\n\nVerdict: **{}** ({}), from {}.\n\n{}{}",
         for_markdown(record.title_of(subject)), translated("conform", subject.verdict),
         subject.tally(), record.source(), red_note(subject), table_head());
  for (const AspectRecord& row : subject.aspects) text += aspect_row(row);
  return text;
}

std::string summary_table(const ConformanceRecord& record) {
  std::string text = tr(
      "# Conformance of {}\n\n{}, from {}.\n\n| Operator | Verdict | ❌ | ⚠️ | ✅ | Unknown | Worst "
      "deviation |\n"
      "|---|---|--:|--:|--:|--:|---|\n",
      for_markdown(record.name), record.tally(), record.source());
  std::string violations;
  for (const OperatorRecord& subject : record.operators) {
    const AspectRecord* worst = subject.worst_aspect();
    text += fmt::format("| {} | {} | {} | {} | {} | {} | {} |\n", as_markdown_code(subject.folder),
                        translated("conform", subject.verdict), subject.violations,
                        subject.warnings, subject.agreed, subject.undecided,
                        worst == nullptr ? "" : for_markdown(worst->message));
    if (subject.violations == 0) continue;
    violations += fmt::format("\n### {}\n\n{}{}", for_markdown(subject.folder), red_note(subject),
                              table_head());
    for (const AspectRecord& row : subject.aspects) {
      if (row.status == "violation") violations += aspect_row(row);
    }
  }
  return violations.empty() ? text : text + tr("\n## Violations\n") + violations;
}

}  // namespace

std::string render_conformance_markdown(const ConformanceRecord& record) {
  return record.operators.size() == 1 ? describe_operator(record) : summary_table(record);
}

}  // namespace assay::report
