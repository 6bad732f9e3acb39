#include <map>

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/stored_index.h"
#include "report/review/formats.h"
#include "scan/stored_source.h"

namespace assay::cli {
namespace {

void print_report(const Arguments& arguments, const store::Database& database) {
  static const std::map<std::string_view, decltype(&report::render_text)> renderers = {
      {"text", report::render_text},          {"markdown", report::render_markdown},
      {"json", report::render_json},          {"html", report::render_html},
      {"sarif", report::render_sarif},        {"dot", report::render_dot},
      {"cyclonedx", report::render_cyclonedx}};
  const report::ReportInput input{database, scan::stored_source(database), text_style(arguments)};
  write_result(arguments, renderers.at(arguments.format)(input));
}

}  // namespace

int run_scan(const Arguments& arguments) {
  ConsoleProgress progress(arguments);
  scan::Scanner scanner(scan_options(arguments), progress);
  scanner.scan_and_show({arguments.revision, arguments.worktree});
  // The scanner still holds the lock, so the views are on its revision.
  const store::Database database = store::open_reader(scanner.location().index_path);
  print_report(arguments, database);

  auto total = database.query("SELECT score FROM revisions WHERE is_shown");
  total.step();
  if (!arguments.fail_under || (!total.is_null(0) && total.real(0) >= *arguments.fail_under))
    return kDone;
  print_message(total.is_null(0) ? "gate failed: no dimension could be measured"
                                 : fmt::format("gate failed: the total score {:.3f} is under {}",
                                               total.real(0), *arguments.fail_under));
  return kGateFailed;
}

int run_report(const Arguments& arguments) {
  print_report(arguments, open_index(arguments, true));
  return kDone;
}

}  // namespace assay::cli
