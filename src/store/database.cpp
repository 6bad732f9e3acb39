#include "store/database.h"

#include <fmt/format.h>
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
      throw SqlError(fmt::format("SQL error: {}", cause));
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

std::string uri_of(const std::string& path) {
  std::string uri = path.starts_with('/') ? "file://" : "file:";
  for (const char c : path)
    uri += c == '%' || c == '?' || c == '#' ? fmt::format("%{:02X}", int{c}) : std::string(1, c);
  return uri;
}

bool touch_schema(sqlite3* database) {
  return sqlite3_exec(database, "PRAGMA schema_version", nullptr, nullptr, nullptr) == SQLITE_OK;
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
                            bytes.size(), SQLITE_STATIC));
}

std::string_view Statement::sql() const { return sqlite3_sql(handle_.get()); }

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
  if (mode != Mode::kRead) {
    open(path, mode == Mode::kWrite ? uri_of(path) : path, SQLITE_OPEN_CREATE);
    return;
  }
  // The flag for reading only would also hold for attached scratch databases.
  const std::string read_only = uri_of(path) + "?mode=ro";
  open(path, read_only, 0);
  if (touch_schema(handle()) || sqlite3_extended_errcode(handle()) != SQLITE_READONLY_ROLLBACK)
    return;
  open(path, uri_of(path), 0);
  touch_schema(handle());
  open(path, read_only, 0);
}

void Database::open(const std::string& path, const std::string& name, int flags) {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(
      name.c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI | flags,
      nullptr);
  handle_.reset(opened);
  if (status != SQLITE_OK) {
    throw Error(fmt::format("cannot open the index {}: {}", path, sqlite3_errstr(status)));
  }
  sqlite3_busy_timeout(opened, kBusyMilliseconds);
  // Otherwise a misspelt "column" is silently read as a string.
  sqlite3_db_config(opened, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
  // Set once: setting another would expire every prepared statement.
  const auto authorize = [](void* data, int action, const char* subject, const char* detail,
                            const char* database, const char* view) {
    const auto text = [](const char* chars) { return chars != nullptr ? chars : ""; };
    const Watch& watch = *static_cast<Watch*>(data);
    if (action == SQLITE_READ && watch.reads != nullptr)
      watch.reads->push_back({text(subject), text(detail), text(view)});
    const bool is_free = watch.guard == nullptr || watch.is_in_hook;
    return is_free || watch.guard(action, text(subject), text(database)) ? SQLITE_OK : SQLITE_DENY;
  };
  sqlite3_set_authorizer(opened, authorize, watch_.get());
}

Database Database::private_copy() const {
  Database copy("", Mode::kWrite);
  sqlite3_backup* backup = sqlite3_backup_init(copy.handle(), "main", handle(), "main");
  if (backup == nullptr) fail(copy.handle());
  const int status = sqlite3_backup_step(backup, -1);
  sqlite3_backup_finish(backup);
  if (status != SQLITE_DONE) {
    throw Error(fmt::format("cannot make a temporary copy of the older index {}: {}",
                            sqlite3_db_filename(handle(), "main"), sqlite3_errstr(status)));
  }
  return copy;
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
  if (!watch_->hook || watch_->is_in_hook) return compile_next(script, nullptr);
  std::vector<Read> reads;
  std::optional<Statement> statement = compile_next(script, &reads);
  watch_->is_in_hook = true;
  const std::unique_ptr<Watch, void (*)(Watch*)> leave(
      watch_.get(), [](Watch* watch) { watch->is_in_hook = false; });
  if (!reads.empty()) watch_->hook(*this, reads);
  return statement;
}

std::vector<Read> Database::reads_of(std::string_view sql) const {
  std::vector<Read> reads;
  compile_next(sql, &reads);
  return reads;
}

std::optional<Statement> Database::compile_next(std::string_view& script,
                                                std::vector<Read>* reads) const {
  while (!script.empty() && script.front() != '\0') {
    sqlite3_stmt* statement = nullptr;
    const char* tail = nullptr;
    watch_->reads = reads;
    const int status = sqlite3_prepare_v2(handle(), script.data(), static_cast<int>(script.size()),
                                          &statement, &tail);
    watch_->reads = nullptr;
    if (status != SQLITE_OK) fail(handle());
    script.remove_prefix(tail - script.data());
    if (statement != nullptr) return Statement(statement);
  }
  return std::nullopt;
}

int64_t Database::last_row_id() const { return sqlite3_last_insert_rowid(handle()); }

Transaction::Transaction(const Database& database) : database_(database) {
  database.execute("BEGIN IMMEDIATE");
}

Transaction::~Transaction() {
  if (sqlite3_get_autocommit(database_.handle()) == 0) {
    sqlite3_exec(database_.handle(), "ROLLBACK", nullptr, nullptr, nullptr);
  }
}

void Transaction::commit() { database_.execute("COMMIT"); }

}  // namespace assay::store
