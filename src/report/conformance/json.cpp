#include "report/conformance/formats.h"
#include "report/json_values.h"

namespace assay::report {
namespace {

Json json_of(const AspectRecord& row) {
  return {{"check", row.check},
          {"level", row.level},
          {"aspect", or_null(row.aspect)},
          {"status", row.status},
          {"weight", or_null(row.weight)},
          {"design_path", or_null(row.design_path)},
          {"design_line", row.design_path.empty() ? Json() : Json(row.design_line)},
          {"design_text", or_null(row.design_text)},
          {"path", or_null(row.path)},
          {"line", row.line},
          {"symbol", or_null(row.symbol)},
          {"message", or_null(row.message)},
          {"code_text", or_null(row.code_text)}};
}

Json json_of(const OperatorRecord& subject) {
  Json rows = Json::array();
  for (const AspectRecord& row : subject.aspects) rows.push_back(json_of(row));
  return {{"operator", subject.folder},
          {"name", or_null(subject.name)},
          {"verdict", subject.verdict},
          {"violations", subject.violations},
          {"warnings", subject.warnings},
          {"agreed", subject.agreed},
          {"undecided", subject.undecided},
          {"rows", std::move(rows)},
          {"red_because", or_null(subject.red_because)}};
}

}  // namespace

std::string render_conformance_json(const ConformanceRecord& record) {
  Json document = {{"name", or_null(record.name)},
                   {"revision", record.revision},
                   {"kind", record.kind},
                   {"remote", or_null(record.remote)}};
  for (const std::string_view verdict : kVerdicts)
    document["verdicts"][std::string(verdict)] = record.count(verdict);
  Json& operators = document["operators"] = Json::array();
  for (const OperatorRecord& subject : record.operators) operators.push_back(json_of(subject));
  return dump(document);
}

}  // namespace assay::report
