#include "store/reader.h"

#include <set>

#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include "assay/error.h"
#include "store/draft.h"
#include "store/functions.h"
#include "store/migrations.h"
#include "store/schema.h"
#include "store/shared_rows.h"
#include "support/text.h"

namespace assay::store {
namespace {

constexpr int kMaxValueBytes = 64 << 20;

/// A view in the main schema cannot see a temporary table, so the views are copied beside it.
void show_revision(const Database& database, RevisionId revision) {
  std::string script =
      fmt::format("CREATE TEMP TABLE shown_revision AS SELECT {} AS id;", revision);
  for (auto view = database.query("SELECT sql FROM main.sqlite_master WHERE type = 'view'");
       view.step();) {
    script += "CREATE TEMP" + view.text(0).substr(std::string_view("CREATE").size()) + "\n;";
  }
  // A constant is quicker to compile and to run.
  database.execute(
      replace_all(script, "(SELECT id FROM shown_revision)", fmt::format("({})", revision)));
}

/// Most views look up files by number, which is several times faster when that is the row's id.
void copy_files(const Database& database, std::string_view schema, RevisionId revision) {
  std::string columns;
  for (const TableSpec::Column& column : declared_table("file")->stored)
    columns += fmt::format(", {} {}", column.name, column.type);
  database.execute(fmt::format(
      "DROP VIEW IF EXISTS temp.file;"
      "CREATE TEMP TABLE file (revision_id INTEGER, seq INTEGER PRIMARY KEY{0});"
      "INSERT INTO temp.file SELECT revision_id, seq, {1} FROM {2}.file WHERE revision_id = {3};"
      "CREATE UNIQUE INDEX temp.file_by_path ON file (path);"
      "CREATE INDEX temp.file_by_blob ON file (blob, revision_id); ANALYZE temp.file",
      columns, declared_table("file")->column_list(), schema, revision));
}

/// Hides each shared table behind a temporary one, which is filled when a statement first reads it.
void check_out_on_demand(Database& database, RevisionId revision) {
  std::set<std::string, std::less<>> unfilled;
  for (const TableSpec& table : declared_schema().tables) {
    if (table.is_shared) unfilled.insert(table.name);
  }
  std::string script = shared_tables_like(database, "TEMP");
  // The planner needs the statistics of the tables that these stand for.
  if (database.scalar("SELECT count(*) FROM main.sqlite_master WHERE name = 'sqlite_stat1'") != 0) {
    script +=
        "ANALYZE temp.sqlite_master; INSERT INTO temp.sqlite_stat1 SELECT * FROM main.sqlite_stat1"
        " WHERE tbl IN (SELECT name FROM temp.sqlite_master); ANALYZE temp.sqlite_master";
  }
  database.execute(script);
  database.before_reading(
      [revision, unfilled](const Database& self, const std::vector<Read>& reads) mutable {
        for (const Read& read : reads) {
          if (!unfilled.contains(read.table)) continue;
          self.execute("SAVEPOINT fill");
          restore_rows(self, *declared_table(read.table), revision, "temp");
          self.execute("RELEASE fill");
          unfilled.erase(read.table);
        }
      });
}

/// Without this, rows that another process takes away would read as none.
void watch_checkout(Database& database, RevisionId revision, bool is_shown) {
  database.before_reading([=](const Database& self, const std::vector<Read>&) {
    if (self.scalar("SELECT is_checked_out AND (NOT ? OR id IN main.shown_revision)"
                    " FROM revision WHERE id = ?",
                    is_shown, revision) == 0) {
      throw Error("another scan changed the index while it was being read; try again");
    }
  });
}

}  // namespace

Database open_reader(const std::string& path, RevisionId revision) {
  if (access(path.c_str(), F_OK) != 0) {
    throw Error(fmt::format("there is no index at {}; run `assay scan` first", path));
  }
  Database database(path, Database::Mode::kRead);
  check_format(database, path);
  if (!is_current(database)) {
    database = database.private_copy();
    migrate(database);
  }
  database.execute("PRAGMA temp_store = MEMORY; PRAGMA cache_size = -65536");
  const RevisionId shown = database.scalar("SELECT id FROM shown_revision");
  if (revision == 0) revision = shown;
  const bool is_checked_out =
      database.scalar("SELECT is_checked_out FROM revision WHERE id = ?", revision) != 0;
  if (revision != shown &&
      database.scalar("SELECT NOT is_complete FROM revision WHERE id = ?", revision) != 0) {
    if (!is_checked_out) Draft::show(database, path, revision);
    copy_files(database, is_checked_out ? "main" : "draft", revision);
    show_revision(database, revision);
  } else if (is_checked_out) {
    if (revision != shown) show_revision(database, revision);
    watch_checkout(database, revision, revision == shown);
  } else if (revision != 0) {
    show_revision(database, revision);
    check_out_on_demand(database, revision);
  }
  sqlite3_limit(database.handle(), SQLITE_LIMIT_LENGTH, kMaxValueBytes);
  add_sql_functions(database);
  return database;
}

}  // namespace assay::store
