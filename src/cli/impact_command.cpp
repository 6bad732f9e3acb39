#include <algorithm>

#include "cli/commands.h"
#include "cli/console.h"
#include "report/impact/formats.h"

namespace assay::cli {
namespace {

std::string render(const compare::Impact& impact, const Arguments& arguments) {
  if (arguments.format == "text") return report::render_impact_text(impact, text_style(arguments));
  if (arguments.format == "markdown") return report::render_impact_markdown(impact);
  if (arguments.format == "json") return report::render_impact_json(impact);
  // A bare list has no room for them.
  for (const std::string& caveat : report::impact_caveats(impact)) print_message(caveat);
  for (const std::string& notice : impact.notices) {
    if (std::ranges::count(impact.api.notices, notice) == 0) print_message(notice);
  }
  if (arguments.format == "ctest") return report::render_ctest_pattern(impact);
  if (arguments.format == "pytest") return report::render_pytest_nodes(impact);
  return report::render_test_files(impact);
}

}  // namespace

int run_impact(const Arguments& arguments) {
  ConsoleProgress progress(arguments);
  scan::Scanner scanner(scan_options(arguments), progress);
  write_result(arguments, render(compare::find_impact(scanner, arguments.revisions,
                                                      arguments.worktree, arguments.all_tests),
                                 arguments));
  return kDone;
}

}  // namespace assay::cli
