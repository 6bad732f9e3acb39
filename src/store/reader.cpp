#include "store/reader.h"

#include <fmt/core.h>
#include <sqlite3.h>
#include <unistd.h>

#include "assay/error.h"
#include "store/functions.h"
#include "store/schema.h"
#include "support/text.h"

namespace assay::store {
namespace {

constexpr int kStepsPerCheck = 10'000;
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

int allow_reading(void* /*unused*/, int action, const char* name, const char* /*detail*/,
                  const char* /*database*/, const char* /*view*/) {
  switch (action) {
    case SQLITE_SELECT:
    case SQLITE_READ:
    case SQLITE_FUNCTION:
    case SQLITE_RECURSIVE:
      return SQLITE_OK;
    case SQLITE_PRAGMA:
      return is_one_of(to_lower(name), {"table_info", "table_xinfo", "table_list", "index_list"})
                 ? SQLITE_OK
                 : SQLITE_DENY;
    case SQLITE_UPDATE:
      // The first use of json_each and its kind declares a virtual table, which asks for this.
      return std::string_view(name) == "sqlite_master" ? SQLITE_OK : SQLITE_DENY;
    default:
      return SQLITE_DENY;
  }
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

Sandbox::Sandbox(const Database& database, int64_t steps)
    : database_(database), steps_left_(steps) {
  sqlite3_set_authorizer(database.handle(), allow_reading, nullptr);
  const auto spend = [](void* left) {
    return (*static_cast<int64_t*>(left) -= kStepsPerCheck) < 0 ? 1 : 0;
  };
  sqlite3_progress_handler(database.handle(), kStepsPerCheck, spend, &steps_left_);
}

Sandbox::~Sandbox() {
  sqlite3_set_authorizer(database_.handle(), nullptr, nullptr);
  sqlite3_progress_handler(database_.handle(), 0, nullptr, nullptr);
}

}  // namespace assay::store
