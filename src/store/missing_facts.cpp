#include "store/missing_facts.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <re2/re2.h>

#include "support/text.h"

namespace assay::store {
namespace {

/// Facts that a scan gathers only with the right options.
struct OptionalFacts {
  std::string_view tables;  ///< Separated by spaces.
  std::string_view is_left_out;
  std::string_view warning;
};

constexpr std::array kOptionalFacts = {
    OptionalFacts{"api_symbol", "SELECT count(*) = 0 FROM public_headers",
                  "no public header is known, so the C++ API is unknown, not empty; name them as "
                  "api.headers in assay.toml"},
    OptionalFacts{"revision_history file_history recent_commit co_change",
                  "SELECT history = 'none' FROM revisions WHERE is_shown",
                  "this revision has no history, so commits and blame are unknown, not empty; "
                  "scan a git repository without --no-history"},
    OptionalFacts{
        "symbol_reference override",
        "SELECT count(*) = 0 AND 'usage' IN (SELECT name FROM missing_facts) FROM "
        "compilation_units",
        "references and overrides are unknown for this revision, not empty; scan it again"}};

bool has_word(std::string_view sql, const std::string& word) {
  return RE2::PartialMatch({sql.data(), sql.size()}, "(?i)\\b" + word + "\\b");
}

std::string rescan_advice(const Database& database) {
  auto row = database.query("SELECT kind, revision FROM revisions WHERE is_shown");
  const std::string kind = row.step() ? row.text(0) : "";
  if (kind == "commit") return fmt::format("run `assay scan --rev {:.12}`", row.text(1));
  return kind == "worktree" ? "run `assay scan --worktree`" : "run `assay scan`";
}

}  // namespace

void require_facts(const Database& database, std::string_view sql, Progress& progress) {
  const std::vector<Read> reads = database.reads_of(sql);
  std::vector<std::string> unknown;
  for (auto row = database.query("SELECT name, field FROM missing_facts"); row.step();) {
    const std::string name = row.text(0);
    const std::string field = row.text(1);
    const bool is_read = std::ranges::any_of(reads, [&](const Read& read) {
      return field.empty() ? read.table == name || to_lower(read.view) == name
                           : read.table == name && read.column == field;
    });
    // SQLite also reports what the views read inside, which a released view may do without need.
    if (!is_read || !has_word(sql, name)) continue;
    const std::string fact = field.empty() ? name : fmt::format("{}.{}", name, field);
    if (field.empty() || has_word(sql, field)) {
      throw Error(fmt::format("an earlier assay scanned this revision, and did not record {}; {}",
                              fact, rescan_advice(database)));
    }
    if (contains(sql, "*")) unknown.push_back(fact);
  }
  if (!unknown.empty()) {
    progress.warn(fmt::format("an earlier assay scanned this revision, and did not record {}; {}",
                              join(unknown, ", "), rescan_advice(database)));
  }
  for (const OptionalFacts& facts : kOptionalFacts) {
    const std::vector<std::string_view> tables = split(facts.tables, ' ');
    const bool is_read = std::ranges::any_of(
        reads, [&](const Read& read) { return std::ranges::count(tables, read.table) != 0; });
    if (is_read && database.scalar(facts.is_left_out) != 0) progress.warn(facts.warning);
  }
}

}  // namespace assay::store
