#include "store/bulk_insert.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace assay::store {
namespace {

/// Times the widest table, this stays far below SQLite's 32,766 parameters.
constexpr size_t kRowsPerStep = 64;

}  // namespace

// OR FAIL needs no statement journal; the caller's transaction undoes a failure.
BulkInsert::BulkInsert(const Database& database, std::string_view table, std::string_view columns)
    : database_(database),
      head_(fmt::format("INSERT OR FAIL INTO {} ({}) VALUES ", table, columns)),
      width_(std::ranges::count(columns, ',') + 1) {}

void BulkInsert::add(const Value& value) {
  cells_.push_back(value);
  if (value.type == Value::Type::kText) cells_.back().integer = std::ssize(text_ += value.text);
  if (cells_.size() == kRowsPerStep * width_) flush();
}

void BulkInsert::flush() {
  const std::vector<Value> cells = std::exchange(cells_, {});
  const std::string text = std::exchange(text_, {});
  cells_.reserve(cells.capacity());
  size_t next = 0;
  size_t text_start = 0;
  for (size_t rows = kRowsPerStep; rows > 0; rows /= 4) {
    while (cells.size() - next >= rows * width_) {
      Statement& statement = statement_for(rows).with();
      for (size_t parameter = 1; parameter <= rows * width_; ++parameter) {
        Value cell = cells[next++];
        if (cell.type == Value::Type::kText) {
          cell.text = std::string_view(text).substr(text_start, cell.integer - text_start);
          text_start = cell.integer;
        }
        statement.bind_borrowed(static_cast<int>(parameter), cell);
      }
      statement.step();
    }
  }
}

Statement& BulkInsert::statement_for(size_t rows) {
  if (const auto known = statements_.find(rows); known != statements_.end()) return known->second;
  const std::string row = fmt::format("({})", fmt::join(std::vector(width_, '?'), ","));
  const std::string sql = fmt::format("{}{}", head_, fmt::join(std::vector(rows, row), ","));
  return statements_.emplace(rows, database_.prepare(sql)).first->second;
}

}  // namespace assay::store
