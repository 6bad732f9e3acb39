#include <algorithm>

#include <fmt/format.h>

#include "assay/error.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "compare/gates.h"
#include "report/conformance/formats.h"
#include "report/html_page.h"
#include "scan/stored_source.h"
#include "support/text.h"

namespace assay::cli {
namespace {

/// A repository of operators is read at HEAD, like any scan; one operator, as it is on disk.
report::ConformanceRecord check(scan::Scanner& scanner, const Arguments& arguments) {
  const auto record_of = [&](const scan::Target& target) {
    scanner.scan_and_show(target);
    const store::Database database = store::open_reader(scanner.location().index_path);
    // A whole operator may be among what is missing.
    if (const std::string missing = rules::describe_missing(database); !missing.empty())
      throw Error("cannot check the operators: " + missing);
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

std::string render(const report::ConformanceRecord& record, const Arguments& arguments,
                   const std::string& index) {
  if (arguments.format == "markdown") return report::render_conformance_markdown(record);
  if (arguments.format == "json") return report::render_conformance_json(record);
  if (arguments.format == "sarif") {
    const store::Database database = store::open_reader(index);
    return report::render_conformance_sarif(record, scan::stored_source(database));
  }
  if (arguments.format == "html")
    return report::html_page("conform", report::render_conformance_json(record));
  return report::render_conformance_text(record, text_style(arguments));
}

/// An operator where nothing could be checked is not healthy, so the stricter gate stops it too.
compare::Reasons check_verdicts(const report::ConformanceRecord& record,
                                const std::vector<std::string>& fail_on) {
  if (fail_on.empty()) return {};
  std::vector<rules::Unread> unread;
  for (const report::OperatorRecord& subject : record.operators) {
    if (const report::AspectRecord* row = subject.first_unread()) {
      unread.push_back({row->design_path.empty() ? row->path : row->design_path,
                        replace_all(row->message, "the file was not read: ", "")});
    }
  }
  const bool fails = std::ranges::count(fail_on, "sub-healthy") == 0
                         ? record.count("red") > 0
                         : record.count("healthy") < std::ssize(record.operators);
  compare::Reasons found;
  if (fails) {
    found.push_back(record.operators.size() == 1
                        ? "the operator is " + record.operators.front().verdict
                        : record.tally());
  }
  return compare::gate_failures(unread, found);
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
  write_result(arguments,
               render(report::in_language(record), arguments, scanner.location().index_path));
  return conclude_gate(check_verdicts(record, arguments.fail_on));
}

}  // namespace assay::cli
