#include "cli/commands.h"
#include "cli/console.h"
#include "report/changes/field_formats.h"
#include "report/changes/translation.h"
#include "report/html_page.h"

namespace assay::cli {
namespace {

std::string render(const compare::Field& field, const Arguments& arguments) {
  if (arguments.format == "markdown") return report::render_field_markdown(field);
  if (arguments.format == "json") return report::render_field_json(field);
  if (arguments.format == "html") {
    return report::html_page("compare", report::render_field_json(field));
  }
  return report::render_field_text(field, text_style(arguments));
}

}  // namespace

int run_compare(const Arguments& arguments) {
  ConsoleProgress progress(arguments);
  const compare::Field field =
      compare::compare_repositories(arguments.paths, scan_options(arguments), progress);
  write_result(arguments, render(report::in_language(field), arguments));
  return kDone;
}

}  // namespace assay::cli
