#include <cmath>
#include <map>

#include "assay/error.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/stored_index.h"
#include "compare/gates.h"
#include "report/review/formats.h"
#include "rules/unread.h"
#include "scan/stored_source.h"

namespace assay::cli {
namespace {

void print_report(const Arguments& arguments, const store::Database& database) {
  static const std::map<std::string_view, decltype(&report::render_text)> renderers = {
      {"text", report::render_text},          {"markdown", report::render_markdown},
      {"json", report::render_json},          {"html", report::render_html},
      {"sarif", report::render_sarif},        {"dot", report::render_dot},
      {"cyclonedx", report::render_cyclonedx}};
  // These have no room for the notices that the others carry.
  if (arguments.format == "cyclonedx" || arguments.format == "dot") {
    if (const std::string missing = rules::describe_missing(database); !missing.empty()) {
      print_message("warning: the result may be incomplete: " + missing);
    } else {
      for (const std::string& notice : rules::unread_notices(database))
        print_message("warning: " + notice);
    }
  }
  const report::ReportInput input{database, scan::stored_source(database), text_style(arguments)};
  write_result(arguments, renderers.at(arguments.format)(input));
}

}  // namespace

int run_scan(const Arguments& arguments) {
  if (std::isnan(arguments.fail_under.value_or(0))) throw Error("--fail-under takes a number");
  ConsoleProgress progress(arguments);
  scan::Scanner scanner(scan_options(arguments), progress);
  scanner.scan_and_show({arguments.revision, arguments.worktree});
  // The scanner still holds the lock, so the views are on its revision.
  const store::Database database = store::open_reader(scanner.location().index_path);
  print_report(arguments, database);
  if (!arguments.fail_under) return kDone;
  return conclude_gate(compare::check_total(database, *arguments.fail_under));
}

int run_report(const Arguments& arguments) {
  print_report(arguments, open_index(arguments, true));
  return kDone;
}

}  // namespace assay::cli
