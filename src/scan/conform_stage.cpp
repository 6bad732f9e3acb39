#include "scan/conform_stage.h"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <tuple>

#include <fmt/core.h>

#include "analyze/conform/operators.h"
#include "assay/error.h"
#include "git/source.h"
#include "rules/sql_header.h"
#include "support/files.h"
#include "support/resources.h"
#include "support/text.h"
#include "tables/conform.h"

namespace assay::scan {
namespace {

const std::vector<std::string> kLevels = {"skeleton", "flesh", "detail", "tests", "readiness"};

constexpr std::string_view kStatuses[] = {"violation", "warning", "ok", "unknown"};

struct Result {
  int64_t operator_id = 0;
  ptrdiff_t level = 0;
  std::string check, aspect, status, weight, message;
  std::string design_path, design_text, path, symbol;
  std::optional<int64_t> design_line;
  int64_t line = 0;
};

analyze::conform::Inputs read_inputs(const ConformInputs& named) {
  analyze::conform::Inputs inputs;
  if (!named.design_file.empty()) inputs.design = {named.design_file, read_file(named.design_file)};
  if (named.template_folder.empty()) return inputs;
  if (std::error_code error; !std::filesystem::is_directory(named.template_folder, error)) {
    throw Error(fmt::format("the template {} is not a folder", named.template_folder));
  }
  const auto source = git::open_folder(named.template_folder);
  for (const git::Entry& entry : source->entries()) {
    if (entry.kind != git::Entry::Kind::kFile) continue;
    git::Content content = source->read(entry);
    if (!content.problem.empty()) {
      throw Error(fmt::format("cannot read {} of the template: {}", entry.path, content.problem));
    }
    inputs.template_files.push_back({entry.path, std::move(content.bytes)});
  }
  if (inputs.template_files.empty()) {
    throw Error(fmt::format("the template {} has no files", named.template_folder));
  }
  return inputs;
}

/// A check names a claim and a fact; their places are looked up here.
std::vector<Result> run_check(const store::Database& database, const Resource& resource) {
  const rules::SqlFile check = rules::parse_sql_file(resource.content, std::string(resource.name));
  check.allow_only({"id", "level", "title", "reason"});
  const auto level = std::ranges::find(kLevels, check.one_of("level", kLevels)) - kLevels.begin();
  auto claim = database.prepare("SELECT path, line, text FROM operator_claims WHERE claim_id = ?");
  auto site = database.prepare(
      "SELECT coalesce(f.path, o.path), coalesce(f.line, o.line), coalesce(f.symbol, f.subject, "
      "o.symbol) "
      "FROM operator_folders o LEFT JOIN operator_facts f ON f.fact_id = ? WHERE o.operator_id = "
      "?");
  std::vector<Result> results;
  store::Statement row = database.prepare(check.sql);
  const auto column = [&](std::string_view name) { return row.find_column(name).value(); };
  while (row.step()) {
    Result& result = results.emplace_back();
    result.operator_id = row.integer(column("operator_id"));
    result.level = level;
    result.check = check.required("id");
    result.aspect = row.text(column("aspect"));
    result.status = row.text(column("status"));
    result.message = row.text(column("message"));
    if (const auto weight = row.find_column("weight")) result.weight = row.text(*weight);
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

}  // namespace

std::string digest_of(const ConformInputs& inputs) {
  analyze::conform::Inputs read = read_inputs(inputs);
  std::string digests =
      read.design ? hex_digest(read.design->path) + hex_digest(read.design->text) : "-";
  for (const analyze::conform::OutsideFile& file : read.template_files) {
    digests += hex_digest(file.path) + hex_digest(file.text);
  }
  return hex_digest(digests);
}

void read_operators(const resolve::Context& context, const ConformInputs& inputs, Rows& rows) {
  analyze::conform::read_operators(context, read_inputs(inputs), rows);
}

void check_operators(const std::string& index_path, store::RevisionId revision,
                     const Workers& workers, Rows& rows) {
  if (store::Database(index_path, store::Database::Mode::kRead)
          .scalar("SELECT count(*) FROM operator_folder WHERE revision_id = ?", revision) == 0) {
    return;
  }
  const std::vector<Resource> checks = resources_under("queries/conform");
  std::vector<std::optional<store::Database>> connections(workers.count());
  std::vector<std::vector<Result>> by_check(checks.size());
  workers.for_each(checks.size(), [&](size_t i, unsigned worker) {
    if (!connections[worker]) connections[worker] = store::open_reader(index_path, revision);
    by_check[i] = run_check(*connections[worker], checks[i]);
  });
  std::vector<Result> results;
  for (auto& found : by_check) std::ranges::move(found, std::back_inserter(results));
  std::ranges::stable_sort(results, {}, [](const Result& r) {
    return std::tuple(r.operator_id, r.level, std::ranges::find(kStatuses, r.status));
  });
  for (const Result& r : results) {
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
}

}  // namespace assay::scan
