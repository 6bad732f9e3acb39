#include "report/json_values.h"
#include "report/review/formats.h"
#include "report/review/review.h"
#include "report/rows_output.h"
#include "support/build_info.h"

namespace assay::report {
namespace {

Json rule_json(const RuleReview& rule) {
  Json evidence = Json::array();
  for (const Evidence& item : rule.evidence) {
    evidence.push_back({{"path", item.path},
                        {"line", item.line},
                        {"symbol", item.symbol},
                        {"message", item.message},
                        {"severity", item.severity},
                        {"repeats", item.repeats}});
  }
  return {{"id", rule.id},
          {"title", rule.title},
          {"severity", rule.severity},
          {"scored", rule.is_scored},
          {"outcome", rule.outcome},
          {"missing_input", or_null(rule.missing_input)},
          {"findings", rule.findings},
          {"suppressed", rule.suppressed},
          {"amount", rule.amount},
          {"population", rule.population},
          {"unit", rule.unit},
          {"rate", or_null(rule.rate)},
          {"weight", rule.weight},
          {"penalty", or_null(rule.penalty)},
          {"points_lost", rule.points_lost},
          {"measure", or_null(rule.measure)},
          {"evidence", evidence}};
}

Json measure_json(const MeasureReview& measure) {
  Json files = Json::array();
  for (const Burden& burden : measure.burdens) {
    files.push_back({{"path", burden.path},
                     {"line", burden.line > 0 ? Json(burden.line) : Json()},
                     {"symbol", or_null(burden.symbol)},
                     {"amount", burden.amount},
                     {"population", burden.population},
                     {"points", burden.points}});
  }
  return {{"id", measure.id},
          {"title", measure.title},
          {"amount", measure.amount},
          {"population", measure.population},
          {"unit", measure.unit},
          {"value", or_null(measure.value)},
          {"benchmark", measure.marks[2]},
          {"score", or_null(measure.score)},
          {"low", or_null(measure.interval.low)},
          {"high", or_null(measure.interval.high)},
          {"weight", measure.weight},
          {"points_lost", measure.points_lost},
          {"missing", or_null(measure.missing)},
          {"files", files}};
}

Json dimension_json(const DimensionReview& dimension) {
  Json rules = Json::array();
  for (const RuleReview& rule : dimension.rules) rules.push_back(rule_json(rule));
  Json measures = Json::array();
  for (const MeasureReview& measure : dimension.measures) measures.push_back(measure_json(measure));
  return {{"id", dimension.id},
          {"weight", dimension.weight},
          {"effective_weight", dimension.effective_weight},
          {"score", or_null(dimension.score)},
          {"low", or_null(dimension.interval.low)},
          {"high", or_null(dimension.interval.high)},
          {"burden", or_null(dimension.burden)},
          {"coverage", dimension.coverage},
          {"undecidable", dimension.undecidable},
          {"missing", or_null(dimension.missing)},
          {"measures", measures},
          {"rules", rules}};
}

Json headline_json(const Headline& line) {
  return {{"dimension", line.dimension}, {"rule", line.rule},
          {"severity", line.severity},   {"path", line.path},
          {"line", line.line},           {"symbol", line.symbol},
          {"text", line.text},           {"fingerprint", line.fingerprint}};
}

Json module_json(const ModuleReview& module, const Review& review) {
  Json scores = Json::object();
  for (size_t i = 0; i < module.scores.size(); ++i)
    scores[review.dimensions[i].id] = or_null(module.scores[i]);
  return {{"module", module.name},
          {"source_lines", module.source_lines},
          {"score", or_null(module.total)},
          {"dimensions", scores}};
}

Json rows_json(const store::Database& database, std::string_view sql) {
  store::Statement statement = database.query(sql);
  return Json::parse(render_rows(statement, "json"));
}

}  // namespace

std::string render_json(const ReportInput& input) {
  const Review review = read_review(input.database);
  Json document = {{"assay", kVersion},
                   {"name", review.name},
                   {"revision", review.revision},
                   {"kind", review.kind},
                   {"subfolder", or_null(review.subfolder)},
                   {"time", or_null(review.time)},
                   {"history", review.history},
                   {"profiles", review.profiles},
                   {"files", review.files},
                   {"cpp_files", review.cpp_files},
                   {"cpp_lines", review.cpp_lines},
                   {"score", or_null(review.total)},
                   {"low", or_null(review.interval.low)},
                   {"high", or_null(review.interval.high)},
                   {"policy", or_null(review.policy)},
                   {"own_lines", review.in_benchmark ? Json(review.own_lines) : Json()},
                   {"in_benchmark", or_null(review.in_benchmark)},
                   {"risks", rows_json(input.database, "SELECT * FROM risks")},
                   {"dimensions", Json::array()},
                   {"modules", Json::array()},
                   {"fixes", Json::array()},
                   {"gaps", review.gaps()}};
  for (const DimensionReview& dimension : review.dimensions)
    document["dimensions"].push_back(dimension_json(dimension));
  for (const ModuleReview& module : review.modules)
    document["modules"].push_back(module_json(module, review));
  for (const RuleReview* rule : review.best_fixes()) {
    document["fixes"].push_back({{"rule", rule->id},
                                 {"gain", rule->gain},
                                 {"findings", rule->findings},
                                 {"remedy", rule->remedy}});
  }
  document["headlines"] = Json::array();
  for (const Headline& line : review.headlines.lines)
    document["headlines"].push_back(headline_json(line));
  document["findings"] = rows_json(input.database,
                                   "SELECT rule, dimension, severity, path, line, symbol, message, "
                                   "fingerprint, purpose FROM findings");
  document["suppressed"] = rows_json(input.database, "SELECT * FROM suppressed_findings");
  return dump(document);
}

}  // namespace assay::report
