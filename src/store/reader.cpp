#include "store/reader.h"

#include <fmt/core.h>
#include <sqlite3.h>
#include <unistd.h>

#include "assay/error.h"
#include "store/functions.h"
#include "store/schema.h"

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

}  // namespace

Database open_reader(const std::string& path, RevisionId revision) {
  if (access(path.c_str(), F_OK) != 0) {
    throw Error(fmt::format("there is no index at {}; run `assay scan` first", path));
  }
  Database database(path, Database::Mode::kRead);
  check_format(database, path);
  if (!has_current_schema(database)) apply_schema(database);
  database.execute("PRAGMA temp_store = MEMORY; PRAGMA cache_size = -65536");
  if (revision != 0) show_revision(database, revision);
  database.execute("PRAGMA query_only = ON");
  sqlite3_limit(database.handle(), SQLITE_LIMIT_LENGTH, kMaxValueBytes);
  add_sql_functions(database);
  return database;
}

}  // namespace assay::store
