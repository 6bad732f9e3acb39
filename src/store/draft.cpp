#include "store/draft.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include "store/schema.h"
#include "store/shared_rows.h"
#include "support/text.h"

namespace assay::store {
namespace {

/// The connections of a process share a database in memory whose name starts with a slash.
std::string draft_uri(const std::string& index_path, RevisionId revision) {
  return fmt::format("file:/draft-{}-{}?vfs=memdb", hex_digest(index_path), revision);
}

}  // namespace

Draft::Draft(const Database& index, const std::string& index_path, RevisionId revision)
    : index_(index),
      revision_(revision),
      uri_(draft_uri(index_path, revision)),
      database_(uri_, Database::Mode::kMemory) {
  sqlite3_int64 most_bytes = 2'000'000'000;  // SQLite allocates no larger block.
  sqlite3_file_control(database_.handle(), "main", SQLITE_FCNTL_SIZE_LIMIT, &most_bytes);
  database_.execute(
      "PRAGMA page_size = 8192; PRAGMA journal_mode = OFF; PRAGMA analysis_limit = 4000");
  database_.execute("BEGIN;" + shared_tables_like(index, "") + "COMMIT");
}

Draft::~Draft() { sqlite3_exec(index_.handle(), "DETACH draft", nullptr, nullptr, nullptr); }

void Draft::check_out() {
  index_.run("ATTACH ? AS draft", uri_);
  for (const TableSpec& table : declared_schema().tables) {
    if (!table.is_shared) continue;
    // In this form SQLite copies the rows of the table and its indexes without decoding them.
    index_.execute(
        fmt::format("DELETE FROM main.{0}; INSERT INTO main.{0} SELECT * FROM draft.{0};"
                    "DELETE FROM main.sqlite_stat1 WHERE tbl = '{0}'",
                    table.name));
  }
  index_.execute("INSERT INTO main.sqlite_stat1 SELECT * FROM draft.sqlite_stat1");
  index_.run("UPDATE revision SET is_checked_out = id = ?", revision_);
}

void Draft::show(const Database& reader, const std::string& index_path, RevisionId revision) {
  reader.run("ATTACH ? AS draft", draft_uri(index_path, revision));
  std::string script;
  for (const TableSpec& table : declared_schema().tables) {
    if (table.is_shared)
      script += fmt::format("CREATE TEMP VIEW {0} AS SELECT * FROM draft.{0};", table.name);
  }
  reader.execute(script);
}

}  // namespace assay::store
