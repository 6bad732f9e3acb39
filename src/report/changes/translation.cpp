#include "report/changes/translation.h"

#include "report/language.h"
#include "support/text.h"

namespace assay::report {
namespace {

void translate_each(std::vector<std::string>& sentences) {
  for (std::string& sentence : sentences) sentence = translated(sentence);
}

void translate_moves(compare::Explanation& moves) {
  for (compare::MeasurePart& part : moves) {
    for (compare::MeasureSummary* side : {&part.before, &part.after}) {
      side->title = translated(side->id, side->title);
      side->unit = translated_unit(side->id, side->unit);
      side->missing = translated(side->missing);
    }
  }
}

}  // namespace

compare::ApiDiff in_language(compare::ApiDiff api) {
  api.unknown = translated(api.unknown);
  for (compare::ApiChange& change : api.changes) {
    std::vector<std::string> reasons;
    for (const std::string_view reason : split(change.reason, ';'))
      reasons.push_back(translated("api", trim(reason)));
    change.reason = join(reasons, "; ");
  }
  return api;
}

compare::Diff in_language(compare::Diff diff) {
  if (is_english()) return diff;
  for (auto* findings : {&diff.added, &diff.fixed, &diff.worse, &diff.newly_suppressed}) {
    for (compare::StoredFinding& finding : *findings) {
      finding.message = translated(finding.rule, finding.message);
      finding.previous_message = translated(finding.rule, finding.previous_message);
    }
  }
  for (compare::Summary* side : {&diff.base, &diff.head})
    side->label = translated("label", side->label);
  for (compare::MeasureChange& measure : diff.measures) measure.name = translated(measure.name);
  for (compare::NewSuppressRule& rule : diff.suppress_rules) rule.what = translated(rule.what);
  translate_moves(diff.moves);
  diff.api = in_language(std::move(diff.api));
  translate_each(diff.gate_failures);
  translate_each(diff.notices);
  return diff;
}

compare::Trend in_language(compare::Trend trend) {
  for (compare::Series& series : trend.series) {
    if (series.kind != compare::Series::Kind::kRule) series.name = translated(series.name);
  }
  for (compare::Explanation& moves : trend.moves) translate_moves(moves);
  translate_each(trend.notices);
  return trend;
}

compare::Field in_language(compare::Field field) {
  for (compare::Contest& contest : field.contests) {
    contest.title = translated(contest.id, contest.title);
    contest.unit = translated_unit(contest.id, contest.unit);
    for (compare::Contest::Result& result : contest.results)
      result.missing = translated(result.missing);
  }
  translate_each(field.notices);
  return field;
}

}  // namespace assay::report
