#include "report/changes/field_formats.h"
#include "report/changes/moves_json.h"
#include "support/build_info.h"

namespace assay::report {
namespace {

using compare::Contest;
using compare::Field;

Json entrant_json(const compare::Entrant& entrant, const compare::OperatorTable::Framework& own) {
  const compare::Summary& summary = entrant.summary;
  Json backends = Json::array();
  for (const auto& [device, kernels, is_guessed, unread] : own.backends) {
    backends.push_back({{"device", device},
                        {"kernels", kernels},
                        {"is_guessed", is_guessed},
                        {"unread", or_null(unread)}});
  }
  Json gaps = Json::array();
  for (const compare::MeasurePart& part : entrant.against_first)
    gaps.push_back({{"measure", part.after.id}, {"total_points", part.total_points}});
  return {{"label", summary.label},
          {"path", entrant.path},
          {"remote", or_null(summary.remote)},
          {"revision", summary.revision},
          {"kind", summary.kind},
          {"score", or_null(summary.score)},
          {"own_lines", entrant.own_lines},
          {"in_benchmark", entrant.is_in_benchmark},
          {"risks", summary.score ? Json(entrant.risks) : Json()},
          {"against_first", gaps},
          {"operators", own.operators},
          {"operators_are_whole", own.is_whole()},
          {"backends", backends}};
}

Json contest_json(const Field& field, const Contest& contest) {
  Json results = Json::array();
  for (size_t at = 0; at < contest.results.size(); ++at) {
    const Contest::Result& result = contest.results[at];
    Json behind = Json::array();
    for (const size_t other : contest.behind(at))
      behind.push_back(field.entrants[other].summary.label);
    results.push_back({{"repository", field.entrants[at].summary.label},
                       {"score", or_null(result.score)},
                       {"low", or_null(result.bounds.low)},
                       {"high", or_null(result.bounds.high)},
                       {"missing", or_null(result.missing)},
                       {"ahead_of", behind}});
    if (contest.kind == Contest::Kind::kMeasure) results.back().update(sum_json(result.sum));
  }
  Json json = {{"id", contest.id}};
  if (contest.kind == Contest::Kind::kMeasure) {
    json.update(
        Json{{"dimension", contest.dimension}, {"title", contest.title}, {"unit", contest.unit}});
  }
  json["verdict"] = describe_contest(field, contest);
  json["results"] = results;
  return json;
}

Json operators_json(const compare::OperatorTable& table) {
  Json rows = Json::array();
  for (const auto& [key, row] : table.rows) {
    Json cells = std::vector<std::nullptr_t>(table.frameworks.size());
    for (const auto& [at, cell] : row)
      cells[at] = {{"names", cell.names}, {"devices", cell.devices}};
    rows.push_back({{"key", key}, {"cells", cells}});
  }
  return rows;
}

}  // namespace

std::string render_field_json(const Field& field) {
  Json document = {{"assay", kVersion}, {"policy", or_null(field.entrants.front().summary.policy)}};
  for (size_t at = 0; at < field.entrants.size(); ++at) {
    document["repositories"].push_back(
        entrant_json(field.entrants[at], field.operators.frameworks[at]));
  }
  document["total"] = contest_json(field, field.contests.front());
  document["dimensions"] = Json::array();
  document["measures"] = Json::array();
  for (const Contest& contest : field.contests) {
    if (contest.kind == Contest::Kind::kTotal) continue;
    document[contest.kind == Contest::Kind::kMeasure ? "measures" : "dimensions"].push_back(
        contest_json(field, contest));
  }
  document["operators"] = operators_json(field.operators);
  document["notices"] = field.notices;
  return dump(document);
}

}  // namespace assay::report
