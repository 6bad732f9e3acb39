#include "cli/commands.h"
#include "cli/console.h"
#include "compare/comparison.h"
#include "compare/gates.h"
#include "report/changes/formats.h"
#include "report/changes/translation.h"
#include "report/html_page.h"

namespace assay::cli {
namespace {

std::string render(const compare::Diff& diff, const Arguments& arguments) {
  if (arguments.format == "markdown") return report::render_diff_markdown(diff);
  if (arguments.format == "json") return report::render_diff_json(diff);
  if (arguments.format == "sarif") return report::render_diff_sarif(diff);
  if (arguments.format == "html") {
    return report::html_page("diff", report::render_diff_json(diff));
  }
  return report::render_diff_text(diff, text_style(arguments));
}

}  // namespace

int run_diff(const Arguments& arguments) {
  const compare::Gates gates(arguments.fail_on, arguments.max_drop);
  ConsoleProgress progress(arguments);
  scan::Scanner scanner(scan_options(arguments), progress);
  compare::Diff diff = compare::compare_revisions(scanner, arguments.revisions, arguments.worktree);
  diff.gate_failures = gates.check(diff);
  write_result(arguments, render(report::in_language(diff), arguments));
  return conclude_gate(diff.gate_failures);
}

}  // namespace assay::cli
