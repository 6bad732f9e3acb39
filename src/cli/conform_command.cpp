#include <fmt/core.h>

#include "assay/error.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "report/conformance/formats.h"
#include "report/html_page.h"

namespace assay::cli {
namespace {

/// A repository of operators is read at HEAD, like any scan; one operator, as it is on disk.
report::ConformanceRecord check(scan::Scanner& scanner, const Arguments& arguments) {
  const auto record_of = [&](const scan::Target& target) {
    scanner.scan_and_show(target);
    const store::Database database = store::open_reader(scanner.location().index_path);
    report::ConformanceRecord found = report::read_conformance(database);
    report::quote_code(found, scan::stored_source(database));
    return found;
  };
  report::ConformanceRecord record = record_of({arguments.revision});
  if (record.operators.size() <= 1 && record.kind == "commit" && arguments.revision.empty() &&
      !scanner.location().repository->work_tree().empty()) {
    record = record_of({"", true});
  }
  return record;
}

std::string render(const report::ConformanceRecord& record, const Arguments& arguments) {
  if (arguments.format == "markdown") return report::render_conformance_markdown(record);
  if (arguments.format == "json") return report::render_conformance_json(record);
  if (arguments.format == "sarif") return report::render_conformance_sarif(record);
  if (arguments.format == "html")
    return report::html_page("conform", report::render_conformance_json(record));
  return report::render_conformance_text(record, text_style(arguments));
}

/// An operator where nothing could be checked is not healthy, so the stricter gate stops it too.
/// One with an unread file may be red, so every gate stops it.
int apply_gate(const report::ConformanceRecord& record, std::string_view gate) {
  for (const report::OperatorRecord& subject : record.operators) {
    const report::AspectRecord* unread = gate.empty() ? nullptr : subject.first_unread();
    if (unread == nullptr) continue;
    const bool is_in_design = !unread->design_path.empty();
    print_message(
        fmt::format("gate failed: {}{}", is_in_design ? "" : unread->path + ": ", unread->message));
    return kGateFailed;
  }
  const bool fails = gate == "red"
                         ? record.count("red") > 0
                         : !gate.empty() && record.count("healthy") < std::ssize(record.operators);
  if (!fails) return kDone;
  print_message("gate failed: " + (record.operators.size() == 1
                                       ? "the operator is " + record.operators.front().verdict
                                       : record.tally()));
  return kGateFailed;
}

}  // namespace

int run_conform(const Arguments& arguments) {
  ConsoleProgress progress(arguments);
  scan::Options options = scan_options(arguments);
  options.conform_only = true;
  scan::Scanner scanner(std::move(options), progress);
  const report::ConformanceRecord record = check(scanner, arguments);
  if (record.operators.empty()) {
    throw Error(fmt::format(
        "no operator was found in {}: it has no operator code that a profile knows, and no "
        "design with a claims block",
        arguments.path));
  }
  write_result(arguments, render(record, arguments));
  return apply_gate(record, arguments.fail_on);
}

}  // namespace assay::cli
