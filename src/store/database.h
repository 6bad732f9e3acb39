#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "assay/error.h"
#include "model/rows.h"

struct sqlite3;
struct sqlite3_stmt;

namespace assay::store {

/// A query that is not wrong, but takes more than it is allowed.
class OverBudget : public Error {
 public:
  using Error::Error;
};

/// A statement that is wrong, as against an index or a disk that is.
class SqlError : public Error {
 public:
  using Error::Error;
};

/// A column that a statement reads, of a table or a view.
struct Read {
  std::string table;
  std::string column;  ///< Empty if only the rows are counted.
  std::string view;    ///< The innermost one through which it does.
};

/// A prepared statement. Failures throw Error. Parameters count from 1 and columns from 0.
class Statement {
 public:
  explicit Statement(sqlite3_stmt* handle);

  /// Copies text.
  void bind(int parameter, const Value& value);
  /// The text must outlive the next step.
  void bind_borrowed(int parameter, const Value& value);
  /// So must the bytes.
  void bind_bytes(int parameter, std::string_view bytes);
  /// Resets the statement and binds its parameters in order.
  template <typename... Values>
  Statement& with(const Values&... values) {
    reset();
    [[maybe_unused]] int parameter = 0;
    (bind(++parameter, Value(values)), ...);
    return *this;
  }
  std::string_view sql() const;
  int parameter_count() const;
  /// Without the colon.
  std::string_view parameter_name(int parameter) const;

  /// True while there is a row.
  bool step();
  void reset();

  int column_count() const;
  std::string_view column_name(int column) const;
  std::optional<int> find_column(std::string_view name) const;
  bool is_null(int column) const;
  int64_t integer(int column) const;
  double real(int column) const;
  std::optional<double> optional_real(int column) const;
  /// Empty for NULL. Also reads a BLOB.
  std::string text(int column) const;
  /// Its text lives until the next step.
  Value value(int column) const;

 private:
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
};

/// One SQLite connection, for one thread at a time.
class Database {
 public:
  /// kRead cannot change the file. It only lets SQLite undo what a killed writer left half done.
  /// With kMemory the path is a URI.
  enum class Mode : uint8_t { kRead, kWrite, kMemory };
  /// Takes SQLite's action code, the name of what is acted on, and its database.
  using Guard = bool (*)(int action, std::string_view name, std::string_view database);
  using ReadHook = std::function<void(const Database&, const std::vector<Read>&)>;

  Database(const std::string& path, Mode mode);
  /// A writable copy that no other connection sees, and that goes when it is closed.
  Database private_copy() const;

  /// Only statements that the guard permits can be prepared; null lifts it.
  void set_guard(Guard guard) const { watch_->guard = guard; }
  /// The hook runs, unguarded, between preparing a statement and its first step.
  void before_reading(ReadHook hook) { watch_->hook = std::move(hook); }
  /// What the first statement would read.
  std::vector<Read> reads_of(std::string_view sql) const;

  /// Runs any number of statements.
  void execute(std::string_view script) const;
  Statement prepare(std::string_view sql) const;
  /// Prepares the script's first statement and removes it; nothing if only comments are left.
  std::optional<Statement> prepare_next(std::string_view& script) const;

  /// `for (auto row = db.query(sql, a, b); row.step();)`
  template <typename... Values>
  Statement query(std::string_view sql, const Values&... values) const {
    Statement statement = prepare(sql);
    statement.with(values...);
    return statement;
  }
  template <typename... Values>
  void run(std::string_view sql, const Values&... values) const {
    query(sql, values...).step();
  }
  /// The first column of the first row; 0 if there is none.
  template <typename... Values>
  int64_t scalar(std::string_view sql, const Values&... values) const {
    Statement statement = query(sql, values...);
    return statement.step() ? statement.integer(0) : 0;
  }

  int64_t last_row_id() const;
  sqlite3* handle() const { return handle_.get(); }

 private:
  struct Watch {
    Guard guard = nullptr;
    ReadHook hook;
    bool is_in_hook = false;
    std::vector<Read>* reads = nullptr;
  };

  void open(const std::string& path, const std::string& name, int flags);
  std::optional<Statement> compile_next(std::string_view& script, std::vector<Read>* reads) const;

  std::unique_ptr<Watch> watch_ = std::make_unique<Watch>();
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

/// Rolls back unless it is committed.
class Transaction {
 public:
  explicit Transaction(const Database& database);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();
  void commit();

 private:
  const Database& database_;
};

}  // namespace assay::store
