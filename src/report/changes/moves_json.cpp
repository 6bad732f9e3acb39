#include "report/changes/moves_json.h"

namespace assay::report {
namespace {

Json state_json(const compare::MeasureSummary& measure) {
  Json json = sum_json(measure.sum);
  json["score"] = or_null(measure.score);
  json["missing"] = or_null(measure.missing);
  return json;
}

Json file_json(const compare::FilePart& file) {
  return {{"path", file.path},
          {"line", file.line > 0 ? Json(file.line) : Json()},
          {"symbol", or_null(file.symbol)},
          {"in_base", file.is_in_base},
          {"before", sum_json(file.before)},
          {"after", sum_json(file.after)},
          {"points", file.points}};
}

}  // namespace

Json sum_json(const std::optional<score::Sum>& sum) {
  return {{"amount", sum ? Json(sum->amount) : Json()},
          {"population", sum ? Json(sum->population) : Json()},
          {"value", sum && sum->population > 0 ? Json(sum->amount / sum->population) : Json()}};
}

Json moves_json(const compare::Explanation& explanation) {
  Json moves = Json::array();
  for (const compare::MeasurePart& part : explanation) {
    Json files = Json::array();
    for (const compare::FilePart& file : part.files) files.push_back(file_json(file));
    moves.push_back({{"measure", part.after.id},
                     {"dimension", part.after.dimension},
                     {"title", part.after.title},
                     {"unit", part.after.unit},
                     {"rules", part.after.rules},
                     {"about_history", part.after.is_about_history},
                     {"before", state_json(part.before)},
                     {"after", state_json(part.after)},
                     {"points", part.points},
                     {"total_points", part.total_points},
                     {"reweighting", part.reweighting},
                     {"files", std::move(files)},
                     {"other_files", part.other_files},
                     {"other_points", part.other_points}});
  }
  return moves;
}

}  // namespace assay::report
