#include "cli/commands.h"
#include "cli/console.h"
#include "report/changes/formats.h"
#include "report/changes/translation.h"
#include "report/html_page.h"

namespace assay::cli {
namespace {

std::string render(const compare::Trend& trend, const Arguments& arguments) {
  if (arguments.format == "csv") return report::render_trend_csv(trend);
  if (arguments.format == "json") return report::render_trend_json(trend);
  if (arguments.format == "markdown") return report::render_trend_markdown(trend);
  if (arguments.format == "html") {
    return report::html_page("trend", report::render_trend_json(trend));
  }
  return report::render_trend_table(trend, text_style(arguments));
}

}  // namespace

int run_trend(const Arguments& arguments) {
  ConsoleProgress progress(arguments);
  scan::Scanner scanner(scan_options(arguments), progress);
  write_result(arguments, render(report::in_language(compare::follow_trend(scanner, arguments.tags,
                                                                           arguments.revisions)),
                                 arguments));
  return kDone;
}

}  // namespace assay::cli
