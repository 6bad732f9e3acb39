#include <fmt/format.h>

#include "report/conformance/formats.h"
#include "report/sarif_log.h"
#include "rules/sql_header.h"
#include "support/resources.h"
#include "support/text.h"

namespace assay::report {
namespace {

SarifResult result_of(const OperatorRecord& subject, const AspectRecord& row) {
  SarifResult result;
  result.rule = "conform/" + row.check;
  result.severity = row.status == "violation" ? "error" : row.is_advice() ? "note" : "warning";
  result.path = row.path;
  result.line = static_cast<int>(row.line);
  result.symbol = row.symbol;
  result.message = fmt::format("{}: {}", row.aspect, row.message);
  if (!row.design_text.empty()) {
    result.message +=
        fmt::format(" ({}:{}: {})", row.design_path, row.design_line, row.design_text);
  }
  result.fingerprint =
      hex_digest(join({subject.name, row.check, row.aspect, row.status, row.symbol}, "\n"));
  return result;
}

}  // namespace

std::string render_conformance_sarif(const ConformanceRecord& record,
                                     const FileReader& read_source) {
  SarifRun run;
  run.category = "conform";
  run.read_source = read_source;
  run.remote = record.remote;
  if (record.kind == "commit") run.commit = record.revision;
  for (const Resource& file : resources_under("queries/conform")) {
    const rules::SqlFile check = rules::parse_sql_file(file.content, std::string(file.name));
    run.rules.push_back({"conform/" + check.required("id"), check.required("title"),
                         check.required("reason"),
                         "Correct the code, or the design if the code is right.", "warning",
                         check.required("level")});
  }
  for (const std::string_view status : {"violation", "warning"}) {
    for (const OperatorRecord& subject : record.operators) {
      for (const AspectRecord& row : subject.aspects) {
        if (row.status == status) run.results.push_back(result_of(subject, row));
      }
    }
  }
  return write_sarif(run);
}

}  // namespace assay::report
