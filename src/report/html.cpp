#include "report/html.h"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "report/excerpts.h"
#include "report/review.h"
#include "support/path.h"
#include "support/resources.h"
#include "support/text.h"

namespace assay::report {
namespace {

using Json = nlohmann::json;

/// Excerpts fill the page up to this size, with room to spare for escapes. Findings are never cut.
constexpr size_t kPageBytes = 9'000'000;
constexpr size_t kLeastExcerptBytes = 300'000;

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json rule_json(const RuleReview& rule) {
  return {{"id", rule.id},
          {"dimension", rule.dimension},
          {"severity", rule.severity},
          {"title", rule.title},
          {"reason", rule.reason},
          {"remedy", rule.remedy},
          {"outcome", rule.outcome},
          {"measure", describe_rate(rule)},
          {"is_scored", rule.is_scored},
          {"findings", rule.findings},
          {"rate", or_null(rule.rate)},
          {"half_rate", rule.half_rate},
          {"weight", rule.weight},
          {"penalty", or_null(rule.penalty)},
          {"points_lost", rule.points_lost},
          {"gain", rule.gain}};
}

Json dimension_json(const DimensionReview& dimension) {
  Json rules = Json::array();
  for (const RuleReview& rule : dimension.rules) rules.push_back(rule_json(rule));
  return {{"id", dimension.id},
          {"weight", dimension.weight},
          {"effective_weight", dimension.effective_weight},
          {"score", or_null(dimension.score)},
          {"standing", dimension.score ? standing_of(*dimension.score) : ""},
          {"burden", or_null(dimension.burden)},
          {"coverage", dimension.coverage},
          {"benchmark_burdens", dimension.benchmark_burdens},
          {"question", dimension.question},
          {"undecidable", dimension.undecidable},
          {"rules", rules}};
}

std::string scorecard_json(const Review& review) {
  Json card = {{"name", review.name},
               {"revision", review.revision},
               {"kind", review.kind},
               {"label", review.label},
               {"subfolder", review.subfolder},
               {"remote", review.remote},
               {"time", or_null(review.time)},
               {"files", review.files},
               {"cpp_files", review.cpp_files},
               {"cpp_lines", review.cpp_lines},
               {"total", or_null(review.total)},
               {"standing", review.total ? standing_of(*review.total) : ""},
               {"gaps", review.gaps()},
               {"dimensions", Json::array()},
               {"fixes", Json::array()}};
  for (const DimensionReview& dimension : review.dimensions)
    card["dimensions"].push_back(dimension_json(dimension));
  for (const RuleReview* rule : review.best_fixes()) card["fixes"].push_back(rule->id);
  return card.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

std::string html_page(std::string_view kind, std::string_view json) {
  // With every '<' escaped, no text can end the element that holds the data.
  const std::string data = fmt::format(R"({{"kind":{},"data":{}}})", json_string(kind),
                                       replace_all(json, "<", "\\u003c"));
  return replace_all(resource("reports/page.html"), "{{data}}", data);
}

std::string render_html(const ReportInput& input) {
  const store::Database& database = input.database;
  std::string json = R"({"scorecard":)" + scorecard_json(read_review(database, 0));
  const PackedTable findings(database.query(resource("reports/data/findings.sql")));
  const PackedTable commits(
      database.query("SELECT id, author, time, subject FROM commits WHERE id IN (SELECT value FROM "
                     "json_each(?)) ORDER BY id",
                     json_array(findings["commit"].texts)));
  json += R"(,"findings":)" + findings.to_json() + R"(,"commits":)" + commits.to_json();
  for (const Resource& query : resources_under("reports/data")) {
    if (stem(query.name) == "findings") continue;
    json += fmt::format(R"(,"{}":{})", stem(query.name),
                        PackedTable(database.query(query.content)).to_json());
  }

  const size_t taken = json.size() + resource("reports/page.html").size();
  const Excerpts excerpts = cut_excerpts(
      input, findings, std::max(kPageBytes - std::min(taken, kPageBytes), kLeastExcerptBytes));
  json += fmt::format(R"(,"excerpts":{},"omitted":{{"excerpts":{},"unreadable":{}}}}})",
                      excerpts.json, excerpts.left_out, excerpts.unreadable);
  return html_page("review", json);
}

}  // namespace assay::report
