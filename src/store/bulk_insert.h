#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "store/database.h"

namespace assay::store {

/// Inserts many rows with one step, since SQLite opens a table and its indexes anew for each.
class BulkInsert {
 public:
  enum class Conflict : uint8_t { kFail, kIgnore };

  /// `columns` are separated by commas.
  BulkInsert(const Database& database, std::string_view table, std::string_view columns,
             Conflict conflict = Conflict::kFail);

  /// The next cells, row after row. Text must live until the next flush.
  void add(const auto&... values) {
    (cells_.emplace_back(values), ...);
    if (cells_.size() >= kRowsPerStep * width_) flush();
  }
  /// Writes the whole rows that still wait.
  void flush();

 private:
  /// Times the widest table, this stays far below SQLite's 32,766 parameters.
  static constexpr size_t kRowsPerStep = 64;

  Statement& statement_for(size_t rows);

  const Database& database_;
  std::string head_;
  size_t width_;
  std::map<size_t, Statement> statements_;
  std::vector<Value> cells_;
};

/// The id that an AUTOINCREMENT table would give next, for rows that are numbered beforehand.
int64_t next_id(const Database& database, std::string_view table);

/// Drops the table's indexes, and makes them again after the work.
void without_indexes(const Database& database, std::string_view table,
                     const std::function<void()>& work);

}  // namespace assay::store
