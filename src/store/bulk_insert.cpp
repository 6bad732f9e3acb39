#include "store/bulk_insert.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/text.h"

namespace assay::store {

// OR FAIL needs no statement journal; the caller's transaction undoes a failure.
BulkInsert::BulkInsert(const Database& database, std::string_view table, std::string_view columns,
                       Conflict conflict)
    : database_(database),
      head_(fmt::format("INSERT OR {} INTO {} ({}) VALUES ",
                        conflict == Conflict::kFail ? "FAIL" : "IGNORE", table, columns)),
      width_(std::ranges::count(columns, ',') + 1) {}

void BulkInsert::flush() {
  // A step that fails leaves nothing behind.
  std::vector<Value> cells = std::move(cells_);
  size_t next = 0;
  for (size_t rows = kRowsPerStep; rows > 0; rows /= 4) {
    while (cells.size() - next >= rows * width_) {
      Statement& statement = statement_for(rows).with();
      for (size_t parameter = 1; parameter <= rows * width_; ++parameter)
        statement.bind_borrowed(static_cast<int>(parameter), cells[next++]);
      statement.step();
    }
  }
  cells.erase(cells.begin(), cells.begin() + static_cast<ptrdiff_t>(next));
  cells_ = std::move(cells);
}

Statement& BulkInsert::statement_for(size_t rows) {
  if (const auto known = statements_.find(rows); known != statements_.end()) return known->second;
  const std::string row = fmt::format("({})", fmt::join(std::vector(width_, '?'), ","));
  const std::string sql = fmt::format("{}{}", head_, fmt::join(std::vector(rows, row), ","));
  return statements_.emplace(rows, database_.prepare(sql)).first->second;
}

int64_t next_id(const Database& database, std::string_view table) {
  return database.scalar("SELECT seq FROM sqlite_sequence WHERE name = ?", table) + 1;
}

void without_indexes(const Database& database, std::string_view table,
                     const std::function<void()>& work) {
  std::string drop;
  std::string create;
  for (auto index = database.query("SELECT name, sql FROM sqlite_master"
                                   " WHERE type = 'index' AND tbl_name = ? AND sql NOT NULL",
                                   table);
       index.step();) {
    drop += fmt::format("DROP INDEX \"{}\";", replace_all(index.text(0), "\"", "\"\""));
    create += index.text(1) + "\n;";
  }
  database.execute(drop);
  work();
  database.execute(create);
}

}  // namespace assay::store
