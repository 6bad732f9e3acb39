#include "store/database.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include "store/memory_meter.h"

namespace assay::store {
namespace {

/// A reader waits this long for a scan that is writing.
constexpr int kBusyMilliseconds = 300'000;

[[noreturn]] void fail(sqlite3* database) {
  const char* file = sqlite3_db_filename(database, "main");
  const std::string path = file != nullptr ? file : "";
  const char* cause = sqlite3_errmsg(database);
  switch (sqlite3_errcode(database)) {
    case SQLITE_NOTADB:
      throw Error(path + " is not an assay index; it was left as it is");
    case SQLITE_CORRUPT:
      throw Error(fmt::format(
          "the index {} is damaged ({}); it was left as it is: move it away and scan again", path,
          cause));
    case SQLITE_FULL:
    case SQLITE_IOERR:
    case SQLITE_READONLY:
    case SQLITE_BUSY:
      throw Error(
          fmt::format("cannot use the index {}: {}; what it held before is unharmed", path, cause));
    case SQLITE_INTERRUPT:
      throw OverBudget("the query was stopped at its budget of work");
    case SQLITE_TOOBIG:
      throw OverBudget("the query was stopped at a value that is too big");
    case SQLITE_NOMEM:
      if (!memory_meter().has_refused) throw Error("out of memory");
      throw OverBudget("the query was stopped at its budget of memory");
    case SQLITE_AUTH:
      throw Error("queries are read-only, and this statement does more than read");
    default:
      throw Error(fmt::format("SQL error: {}", cause));
  }
}

void check(sqlite3_stmt* statement, int status) {
  if (status != SQLITE_OK) fail(sqlite3_db_handle(statement));
}

int bind_value(sqlite3_stmt* statement, int parameter, const Value& value,
               sqlite3_destructor_type lifetime) {
  switch (value.type) {
    case Value::Type::kInteger:
      return sqlite3_bind_int64(statement, parameter, value.integer);
    case Value::Type::kReal:
      return sqlite3_bind_double(statement, parameter, value.real);
    case Value::Type::kText:
      return sqlite3_bind_text64(statement, parameter, value.text.data(), value.text.size(),
                                 lifetime, SQLITE_UTF8);
    case Value::Type::kNull:
      break;
  }
  return sqlite3_bind_null(statement, parameter);
}

}  // namespace

Statement::Statement(sqlite3_stmt* handle) : handle_(handle, sqlite3_finalize) {}

void Statement::bind(int parameter, const Value& value) {
  check(handle_.get(), bind_value(handle_.get(), parameter, value, SQLITE_TRANSIENT));
}

void Statement::bind_borrowed(int parameter, const Value& value) {
  check(handle_.get(), bind_value(handle_.get(), parameter, value, SQLITE_STATIC));
}

void Statement::bind_bytes(int parameter, std::string_view bytes) {
  check(handle_.get(),
        sqlite3_bind_blob64(handle_.get(), parameter, bytes.empty() ? "" : bytes.data(),
                            bytes.size(), SQLITE_TRANSIENT));
}

int Statement::parameter_count() const { return sqlite3_bind_parameter_count(handle_.get()); }

std::string_view Statement::parameter_name(int parameter) const {
  const char* name = sqlite3_bind_parameter_name(handle_.get(), parameter);
  return name != nullptr ? name + 1 : "";
}

bool Statement::step() {
  const int status = sqlite3_step(handle_.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) fail(sqlite3_db_handle(handle_.get()));
  return status == SQLITE_ROW;
}

void Statement::reset() { sqlite3_reset(handle_.get()); }

int Statement::column_count() const { return sqlite3_column_count(handle_.get()); }

std::string_view Statement::column_name(int column) const {
  return sqlite3_column_name(handle_.get(), column);
}

std::optional<int> Statement::find_column(std::string_view name) const {
  for (int column = 0; column < column_count(); ++column) {
    if (column_name(column) == name) return column;
  }
  return std::nullopt;
}

bool Statement::is_null(int column) const {
  return sqlite3_column_type(handle_.get(), column) == SQLITE_NULL;
}

int64_t Statement::integer(int column) const { return sqlite3_column_int64(handle_.get(), column); }

double Statement::real(int column) const { return sqlite3_column_double(handle_.get(), column); }

std::optional<double> Statement::optional_real(int column) const {
  return is_null(column) ? std::nullopt : std::optional(real(column));
}

std::string Statement::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
  return bytes != nullptr ? std::string(bytes, sqlite3_column_bytes(handle_.get(), column)) : "";
}

Value Statement::value(int column) const {
  switch (sqlite3_column_type(handle_.get(), column)) {
    case SQLITE_NULL:
      return {};
    case SQLITE_INTEGER:
      return integer(column);
    case SQLITE_FLOAT:
      return real(column);
    default:
      break;
  }
  // Built by hand, because a stored empty string is text and not NULL.
  Value result;
  result.type = Value::Type::kText;
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
  result.text =
      bytes != nullptr ? std::string_view(bytes, sqlite3_column_bytes(handle_.get(), column)) : "";
  return result;
}

Database::Database(const std::string& path, Mode mode) : handle_(nullptr, sqlite3_close_v2) {
  meter_sqlite_memory();
  // A reader also asks for write access, so that it can roll back what a killed scan left.
  const int create = mode == Mode::kWrite ? SQLITE_OPEN_CREATE : 0;
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(path.c_str(), &opened,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | create, nullptr);
  handle_.reset(opened);
  if (status != SQLITE_OK) {
    throw Error(fmt::format("cannot open the index {}: {}", path, sqlite3_errstr(status)));
  }
  sqlite3_busy_timeout(opened, kBusyMilliseconds);
  // Otherwise a misspelt "column" is silently read as a string.
  sqlite3_db_config(opened, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
}

void Database::execute(std::string_view script) const {
  while (auto statement = prepare_next(script)) {
    while (statement->step()) {
    }
  }
}

Statement Database::prepare(std::string_view sql) const {
  auto statement = prepare_next(sql);
  if (!statement) throw Error("SQL error: there is no statement");
  return std::move(*statement);
}

std::optional<Statement> Database::prepare_next(std::string_view& script) const {
  while (!script.empty() && script.front() != '\0') {
    sqlite3_stmt* statement = nullptr;
    const char* tail = nullptr;
    if (sqlite3_prepare_v2(handle(), script.data(), static_cast<int>(script.size()), &statement,
                           &tail) != SQLITE_OK) {
      fail(handle());
    }
    script.remove_prefix(tail - script.data());
    if (statement != nullptr) return Statement(statement);
  }
  return std::nullopt;
}

int64_t Database::last_row_id() const { return sqlite3_last_insert_rowid(handle()); }

}  // namespace assay::store
