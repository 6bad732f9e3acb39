#include <algorithm>

#include <fmt/format.h>

#include "report/chapters/read_chapters.h"
#include "report/html_page.h"
#include "report/review/excerpts.h"
#include "report/review/formats.h"
#include "report/review/review.h"
#include "support/path.h"
#include "support/resources.h"
#include "support/text.h"

namespace assay::report {
namespace {

/// Excerpts fill the page up to this size, with room to spare for escapes. Findings are never cut.
constexpr size_t kPageBytes = 9'000'000;
constexpr size_t kLeastExcerptBytes = 300'000;

std::string headlines_json(const Headlines& headlines) {
  std::vector<std::string> items;
  for (const Headline& line : headlines.lines) {
    items.push_back(
        fmt::format(R"({{"rule":{},"severity":{},"path":{},"line":{},"symbol":{},"text":{}}})",
                    json_string(line.rule), json_string(line.severity), json_string(line.path),
                    line.line, json_string(line.symbol), json_string(line.text)));
  }
  return fmt::format(R"({{"lines":[{}],"apart":{}}})", join(items, ","),
                     json_string(headlines.apart));
}

/// What the review works out from the views, so that the page words it as the other reports do.
std::string wording_json(const Review& review) {
  const auto member = [](std::string_view key, std::string_view text) {
    return json_string(key) + ":" + json_string(text);
  };
  std::vector<std::string> standings{member("total", review.total_standing())};
  std::vector<std::string> measures;
  std::vector<std::string> scales;
  std::vector<std::string> fixes;
  for (const DimensionReview& dimension : review.dimensions) {
    standings.push_back(
        member(dimension.id, dimension.score ? review.standing(*dimension.score) : ""));
    for (const RuleReview& rule : dimension.rules)
      measures.push_back(member(rule.id, describe_rate(rule)));
    for (const MeasureReview& measure : dimension.measures)
      scales.push_back(json_string(measure.id) + ":" +
                       json_array({measure.description(), measure.scale()}));
  }
  for (const RuleReview* rule : review.best_fixes()) fixes.push_back(rule->id);
  return fmt::format(
      R"({{"standings":{{{}}},"measures":{{{}}},"scales":{{{}}},"fixes":{},"gaps":{},"headlines":{}}})",
      join(standings, ","), join(measures, ","), join(scales, ","), json_array(fixes),
      json_array(review.gaps()), headlines_json(review.headlines));
}

int owner_column(std::string_view query) {
  if (query == "risks") return 1;
  return is_one_of(query, {"rules", "measures", "dimensions"}) ? 0 : -1;
}

}  // namespace

std::string render_html(const ReportInput& input) {
  const store::Database& database = input.database;
  const Review review = read_review(database, 0);
  std::string json = R"({"wording":)" + wording_json(review);
  json += R"(,"chapters":)" +
          as_json(read_chapters({input.database, input.read_source, review.total_standing()}));
  const PackedTable findings(database.query(resource("reports/data/findings.sql")), 0);
  const PackedTable commits(
      database.query("SELECT id, author, time, subject FROM commits WHERE id IN (SELECT value FROM "
                     "json_each(?)) ORDER BY id",
                     json_array(findings["commit"].texts)));
  json += R"(,"findings":)" + findings.to_json() + R"(,"commits":)" + commits.to_json();
  for (const Resource& query : resources_under("reports/data")) {
    if (stem(query.name) == "findings") continue;
    json += fmt::format(
        R"(,"{}":{})", stem(query.name),
        PackedTable(database.query(query.content), owner_column(stem(query.name))).to_json());
  }

  const size_t taken = json.size() + resource("reports/page.html").size();
  const Excerpts excerpts = cut_excerpts(
      input, findings, std::max(kPageBytes - std::min(taken, kPageBytes), kLeastExcerptBytes));
  json += fmt::format(R"(,"excerpts":{},"omitted":{{"excerpts":{},"unreadable":{}}}}})",
                      excerpts.json, excerpts.left_out, excerpts.unreadable);
  return html_page("review", json);
}

}  // namespace assay::report
