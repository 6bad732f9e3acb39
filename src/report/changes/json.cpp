#include "report/changes/api_section.h"
#include "report/changes/formats.h"
#include "report/changes/moves_json.h"
#include "report/json_values.h"
#include "support/build_info.h"

namespace assay::report {
namespace {

Json json_of(const compare::Summary& side) {
  return {{"label", side.label},
          {"revision", side.revision},
          {"kind", side.kind},
          {"time", or_null(side.time)},
          {"score", or_null(side.score)},
          {"policy", or_null(side.policy)}};
}

Json json_of(const compare::StoredFinding& finding) {
  Json json = {{"rule", finding.rule},
               {"dimension", finding.dimension},
               {"severity", finding.severity},
               {"path", finding.path},
               {"line", finding.line},
               {"symbol", finding.symbol},
               {"message", finding.message},
               {"fingerprint", finding.fingerprint},
               {"module", finding.module},
               {"amount", finding.amount},
               {"identity", finding.identity},
               {"cause", or_null(finding.cause)},
               {"commit_id", or_null(finding.commit)},
               {"commit_subject", or_null(finding.commit_subject)},
               {"commit_author", or_null(finding.commit_author)}};
  if (!finding.previous_message.empty()) {
    json["previous_message"] = finding.previous_message;
    json["previous_amount"] = finding.previous_amount;
  }
  if (!finding.suppression.empty()) {
    json["reason"] = finding.suppression;
    json["suppressed_at"] = finding.suppressed_at;
  }
  return json;
}

Json json_of(const compare::DimensionChange& dimension) {
  Json rules = Json::array();
  for (const compare::RuleChange& rule : dimension.rules) {
    rules.push_back({{"id", rule.id},
                     {"before", or_null(rule.findings_before)},
                     {"after", or_null(rule.findings_after)},
                     {"points", rule.points},
                     {"about_history", rule.is_about_history}});
  }
  return {{"id", dimension.id},
          {"weight", dimension.weight},
          {"before", or_null(dimension.before)},
          {"after", or_null(dimension.after)},
          {"rules", rules}};
}

Json json_of(const compare::MeasureChange& measure) {
  return {{"name", measure.name},
          {"before", or_null(measure.before)},
          {"after", or_null(measure.after)}};
}

Json json_of(const compare::NewSuppressRule& rule) {
  return {{"path", rule.path}, {"line", rule.line}, {"what", rule.what}, {"reason", rule.reason}};
}

Json json_of(const compare::RegistrationChange& change) {
  return {{"change", change.is_gain ? "gained" : "lost"},
          {"level", change.level},
          {"kind", change.kind},
          {"name", change.name},
          {"backends", change.backends},
          {"dtypes", change.dtypes},
          {"path", change.path},
          {"line", change.line}};
}

Json json_of(const compare::DependencyChange& change) {
  return {
      {"change", change.change},        {"name", change.name}, {"before", or_null(change.before)},
      {"after", or_null(change.after)}, {"path", change.path}, {"line", change.line}};
}

Json json_of(const compare::ModuleEdge& edge) {
  return {{"source", edge.source},        {"target", edge.target}, {"includes", edge.includes},
          {"in_cycle", edge.is_in_cycle}, {"path", edge.path},     {"line", edge.line},
          {"header", edge.header}};
}

template <typename Thing>
Json list_of(const std::vector<Thing>& things) {
  Json list = Json::array();
  for (const Thing& thing : things) list.push_back(json_of(thing));
  return list;
}

}  // namespace

std::string render_diff_json(const compare::Diff& diff) {
  Json document = {
      {"assay", kVersion}, {"name", diff.head.name}, {"remote", or_null(diff.head.remote)}};
  document["base"] = json_of(diff.base);
  document["head"] = json_of(diff.head);
  document["gate"] = {{"passed", diff.gate_failures.empty()},
                      {"failures", diff.gate_failures},
                      {"score_before", or_null(diff.gated_before)},
                      {"score_after", or_null(diff.gated_after)}};
  document["dimensions"] = list_of(diff.dimensions);
  document["moves"] = moves_json(diff.moves);
  document["measures"] = list_of(diff.measures);
  document["new"] = list_of(diff.added);
  document["fixed"] = list_of(diff.fixed);
  document["worse"] = list_of(diff.worse);
  document["unchanged"] = diff.unchanged.size();
  document["newly_suppressed"] = list_of(diff.newly_suppressed);
  document["new_suppressions"] = list_of(diff.suppress_rules);
  document["api"] = api_json(diff.api);
  document["api_unknown"] = or_null(diff.api.unknown);
  document["registrations"] = list_of(diff.registrations);
  document["dependencies"] = list_of(diff.dependencies);
  document["module_edges"] = list_of(diff.module_edges);
  document["notices"] = diff.notices;
  return dump(document);
}

std::string render_trend_json(const compare::Trend& trend) {
  using Kind = compare::Series::Kind;
  Json releases = list_of(trend.releases);
  for (size_t i = 0; i < releases.size(); ++i) {
    for (const compare::DimensionSummary& dimension : trend.releases[i].dimensions) {
      releases[i]["dimensions"].push_back({{"id", dimension.id},
                                           {"weight", dimension.weight},
                                           {"score", or_null(dimension.score)}});
    }
    releases[i]["moves"] = moves_json(trend.moves[i]);
    for (const compare::RuleSummary& rule : trend.releases[i].rules) {
      if (rule.penalty) releases[i]["points_lost"][rule.id] = rule.points_lost;
    }
    for (const compare::Series& series : trend.series) {
      if (series.kind == Kind::kScore) continue;
      releases[i][series.kind == Kind::kRule ? "findings" : "measures"][series.name] =
          or_null(series.values[i]);
    }
  }
  return dump({{"assay", kVersion},
               {"name", trend.releases.back().name},
               {"remote", or_null(trend.releases.back().remote)},
               {"releases", releases},
               {"notices", trend.notices}});
}

}  // namespace assay::report
