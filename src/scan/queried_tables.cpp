#include "scan/queried_tables.h"

#include <algorithm>

#include <fmt/format.h>

#include "analyze/registrations/idioms/survey.h"
#include "assay/error.h"
#include "rules/script_runner.h"
#include "store/sandbox.h"
#include "tables/registrations.h"

namespace assay::scan {
namespace {

constexpr size_t kMostQueriedRows = 200'000;

std::vector<analyze::Registration> run_table(const store::Database& reader, const Tree& tree,
                                             const config::Setting& setting) {
  const analyze::DeclaredTable table(setting);
  const store::Sandbox sandbox(reader);
  store::Statement query = reader.prepare(setting["sql"].text);
  const auto column = [&](std::string_view name) { return rules::required_column(query, name); };
  const int name = column("name");
  const int backend = column("backend");
  const int path = column("path");
  const int line = column("line");
  std::vector<analyze::Registration> rows;
  while (query.step()) {
    const std::optional<FileId> file = tree.find(query.text(path));
    if (!file) throw Error(fmt::format("'{}' is not a file of the revision", query.text(path)));
    if (query.text(name).empty()) throw Error("a row has no name");
    if (rows.size() == kMostQueriedRows)
      throw Error(fmt::format("it gives more than the limit of {} rows", kMostQueriedRows));
    rows.push_back({.file = *file,
                    .line = static_cast<int>(query.integer(line)),
                    .kind = table.kind,
                    .name = query.text(name),
                    .backend = query.text(backend),
                    .family = table.family});
  }
  return rows;
}

}  // namespace

Rows read_queried_tables(const std::string& index_path, store::RevisionId revision,
                         const Tree& tree, const config::Config& config) {
  std::vector<analyze::Registration> rows;
  for (const config::Setting& table : config["operator_table"].items) {
    if (!table["sql"].is_set()) continue;
    try {
      std::ranges::move(run_table(store::open_reader(index_path, revision), tree, table),
                        std::back_inserter(rows));
    } catch (const Error& error) {
      table["sql"].fail(fmt::format("the SQL of an operator_table failed: {}", error.what()));
    }
  }
  Rows added;
  if (rows.empty()) return added;
  const analyze::Vocabulary vocabulary(config);
  for (const analyze::Registration& row : rows) {
    added.add(
        table::Registration{.line = row.line,
                            .macro = "sql",
                            .kind = row.kind,
                            .name = row.name,
                            .backend = row.backend,
                            .dtypes = "[]",
                            .device = vocabulary.device_of(row.backend, config["backend_aliases"]),
                            .dtype_names = "[]",
                            .family = row.family,
                            .origin = "profile",
                            .file = row.file,
                            .idiom = "sql",
                            .dtype_scope = "unknown",
                            .is_own = analyze::is_frameworks_own(tree.files[row.file])});
  }
  return added;
}

}  // namespace assay::scan
