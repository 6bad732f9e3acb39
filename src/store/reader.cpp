#include "store/reader.h"

#include <set>

#include <fmt/format.h>
#include <sqlite3.h>
#include <unistd.h>

#include "assay/error.h"
#include "store/functions.h"
#include "store/migrations.h"
#include "store/schema.h"
#include "store/shared_rows.h"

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
  database.execute(script);
}

/// Hides each shared table behind a temporary one, which is filled when a statement first reads it.
void check_out_on_demand(Database& database, RevisionId revision) {
  std::set<std::string, std::less<>> unfilled;
  std::string script;
  for (auto row = database.query("SELECT tbl_name, type, sql FROM main.sqlite_master"
                                 " WHERE type IN ('table', 'index') AND sql NOT NULL"
                                 " ORDER BY type DESC");
       row.step();) {
    const TableSpec* table = declared_table(row.text(0));
    if (table == nullptr || !table->is_shared) continue;
    unfilled.insert(table->name);
    // An index goes where its table is.
    script += row.text(2).insert(std::string_view("CREATE").size(),
                                 row.text(1) == "table" ? " TEMP" : "") +
              "\n;";
  }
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
  if (database.scalar("SELECT is_checked_out FROM revision WHERE id = ?", revision) != 0) {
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
