#include <fmt/core.h>

#include "report/conformance.h"
#include "report/rows_output.h"
#include "support/text.h"

namespace assay::report {
namespace {

std::string json_of(const AspectRecord& row) {
  return fmt::format(
      R"(      {{"check": {}, "level": {}, "aspect": {}, "status": {}, "weight": {}, "design_path": {}, )"
      R"("design_line": {}, "design_text": {}, "path": {}, "line": {}, "symbol": {}, "message": {}}})",
      to_json(row.check), to_json(row.level), to_json(row.aspect), to_json(row.status),
      to_json(row.weight), to_json(row.design_path),
      to_json(row.design_path.empty() ? Value() : Value(row.design_line)), to_json(row.design_text),
      to_json(row.path), row.line, to_json(row.symbol), to_json(row.message));
}

std::string json_of(const OperatorRecord& subject) {
  std::vector<std::string> rows;
  for (const AspectRecord& row : subject.aspects) rows.push_back(json_of(row));
  return fmt::format(
      R"(    {{"operator": {}, "name": {}, "verdict": {}, "violations": {}, "warnings": {}, "agreed": {}, )"
      "\"undecided\": {}, \"rows\": [\n{}\n    ]}}",
      to_json(subject.folder), to_json(subject.name), to_json(subject.verdict), subject.violations,
      subject.warnings, subject.agreed, subject.undecided, join(rows, ",\n"));
}

}  // namespace

std::string render_conformance_json(const ConformanceRecord& record) {
  std::vector<std::string> counts;
  for (const std::string_view verdict : kVerdicts)
    counts.push_back(fmt::format("\"{}\": {}", verdict, record.count(verdict)));
  std::vector<std::string> operators;
  for (const OperatorRecord& subject : record.operators) operators.push_back(json_of(subject));
  return fmt::format(
      "{{\n  \"name\": {},\n  \"revision\": {},\n  \"kind\": {},\n  \"remote\": {},\n  "
      "\"verdicts\": {{{}}},\n  "
      "\"operators\": [\n{}\n  ]\n}}\n",
      to_json(record.name), to_json(record.revision), to_json(record.kind), to_json(record.remote),
      join(counts, ", "), join(operators, ",\n"));
}

}  // namespace assay::report
