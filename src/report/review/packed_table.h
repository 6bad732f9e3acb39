#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "store/database.h"

namespace assay::report {

/// A query's result by column, with each text stored once. reports/js/lib/collections.js reads it.
/// A column holds either texts or numbers.
class PackedTable {
 public:
  struct Column {
    std::string name;
    std::vector<std::string> texts;
    std::vector<Value> cells;  ///< Numbers, or positions in `texts`.

    const std::string& text(size_t row) const {
      return texts[static_cast<size_t>(cells[row].integer)];
    }
  };

  /// If `owner` is the position of a rule's, measure's or dimension's id, its prose is translated.
  explicit PackedTable(store::Statement statement, int owner = -1);

  size_t size() const { return columns_.front().cells.size(); }
  const Column& operator[](std::string_view name) const;
  std::string to_json() const;

 private:
  std::vector<Column> columns_;
};

}  // namespace assay::report
