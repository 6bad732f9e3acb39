#include "rules/checks.h"

#include <algorithm>
#include <iterator>
#include <tuple>

#include <fmt/format.h>

#include "rules/script_runner.h"
#include "support/resources.h"
#include "tables/conform.h"

namespace assay::rules {
namespace {

const std::vector<std::string> kLevels = {"skeleton", "flesh", "detail", "tests", "readiness"};

constexpr std::string_view kCheckStatuses[] = {"violation", "warning", "ok", "unknown"};

struct CheckResult {
  int64_t operator_id = 0;
  ptrdiff_t level = 0;
  std::string check, aspect, status, weight, message;
  std::string design_path, design_text, path, symbol;
  std::optional<int64_t> design_line;
  int64_t line = 0;
};

/// Stands in for a check that passed a limit.
constexpr const char* kUnfinishedCheck =
    "SELECT operator_id, ?1 AS aspect, 'unknown' AS status, NULL AS claim_id, NULL AS fact_id,"
    " 'not checked: ' || ?2 AS message, 'unread' AS weight FROM operator_folders";

/// A check names a claim and a fact; their places are looked up here.
std::vector<CheckResult> read_results(store::Statement& row, const SqlFile& check,
                                      const store::Database& database) {
  const std::string level = check.one_of("level", kLevels);
  auto claim = database.prepare("SELECT path, line, text FROM operator_claims WHERE claim_id = ?");
  auto site = database.prepare(
      "SELECT coalesce(f.path, o.path), coalesce(f.line, o.line),"
      " coalesce(f.symbol, f.subject, o.symbol) FROM operator_folders o"
      " LEFT JOIN operator_facts f ON f.fact_id = ? WHERE o.operator_id = ?");
  auto unread = database.prepare(
      "SELECT path FROM operator_facts WHERE kind = 'unread' AND operator_id = ?"
      " AND (layer != 'test' OR ? = 'tests') ORDER BY path");
  const auto column = [&](std::string_view name) { return required_column(row, name); };
  const auto weight = row.find_column("weight");
  const auto is_witnessed = row.find_column("is_witnessed");
  std::vector<CheckResult> results;
  while (row.step()) {
    CheckResult& result = results.emplace_back();
    result.operator_id = row.integer(column("operator_id"));
    result.level = std::ranges::find(kLevels, level) - kLevels.begin();
    result.check = check.required("id");
    result.aspect = row.text(column("aspect"));
    result.status = row.text(column("status"));
    result.message = row.text(column("message"));
    if (weight) result.weight = row.text(*weight);
    const bool stands =
        result.status == "unknown" || (is_witnessed && row.integer(*is_witnessed) != 0);
    if (!stands && unread.with(result.operator_id, level).step()) {
      result.status = "unknown";
      result.message = fmt::format("not decided, since {} was not read whole", unread.text(0));
    }
    if (claim.with(row.value(column("claim_id"))).step()) {
      result.design_path = claim.text(0);
      result.design_line = claim.integer(1);
      result.design_text = claim.text(2);
    }
    site.with(row.value(column("fact_id")), result.operator_id).step();
    result.path = site.text(0);
    result.line = site.integer(1);
    result.symbol = site.text(2);
  }
  return results;
}

std::vector<CheckResult> run_check(ScriptRunner& runner, unsigned worker, const Resource& file) {
  const SqlFile check = parse_sql_file(file.content, std::string(file.name));
  check.allow_only({"id", "level", "title", "reason"});
  std::vector<CheckResult> results;
  const store::Database& database = runner.connection(worker);
  const QueryReader read = [&](store::Statement& row) {
    results = read_results(row, check, database);
  };
  const std::string excess = runner.run(worker, {check, {}, "a check has one query"}, {read});
  if (!excess.empty()) {
    const std::string title = check.required("title");
    store::Statement unfinished = database.query(kUnfinishedCheck, title, excess);
    read(unfinished);
  }
  return results;
}

}  // namespace

Rows run_checks(const std::string& index_path, store::RevisionId revision, const Workers& workers) {
  const std::vector<Resource> checks = resources_under("queries/conform");
  ScriptRunner runner(index_path, revision, workers.count());
  std::vector<std::vector<CheckResult>> by_check(checks.size());
  workers.for_each(checks.size(), [&](size_t i, unsigned worker) {
    by_check[i] = run_check(runner, worker, checks[i]);
  });
  std::vector<CheckResult> results;
  for (auto& found : by_check) std::ranges::move(found, std::back_inserter(results));
  std::ranges::stable_sort(results, {}, [](const CheckResult& r) {
    return std::tuple(r.operator_id, r.level, std::ranges::find(kCheckStatuses, r.status));
  });
  Rows rows;
  for (const CheckResult& r : results) {
    rows.add(table::ConformanceResult{.level = kLevels[r.level],
                                      .aspect = r.aspect,
                                      .status = r.status,
                                      .design_path = r.design_path,
                                      .design_line = r.design_line,
                                      .design_text = r.design_text,
                                      .path = r.path,
                                      .line = r.line,
                                      .symbol = r.symbol,
                                      .message = r.message,
                                      .check_id = r.check,
                                      .weight = r.weight,
                                      .operator_id = r.operator_id});
  }
  return rows;
}

}  // namespace assay::rules
