#pragma once

#include <map>
#include <string>
#include <vector>

#include "store/database.h"

namespace assay::store {

/// Inserts many rows with one step, since SQLite opens a table and its indexes anew for each.
class BulkInsert {
 public:
  /// `columns` are separated by commas.
  BulkInsert(const Database& database, std::string_view table, std::string_view columns);

  /// The next cell, row after row. Text is copied.
  void add(const Value& value);
  /// Writes the rows that still wait.
  void flush();

 private:
  Statement& statement_for(size_t rows);

  const Database& database_;
  std::string head_;
  size_t width_;
  std::map<size_t, Statement> statements_;
  std::vector<Value> cells_;  ///< A text's `integer` is where it ends in text_.
  std::string text_;
};

}  // namespace assay::store
