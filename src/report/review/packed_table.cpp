#include "report/review/packed_table.h"

#include <algorithm>

#include "report/language.h"
#include "report/rows_output.h"
#include "support/string_map.h"
#include "support/text.h"

namespace assay::report {

PackedTable::PackedTable(store::Statement statement, int owner) {
  for (int at = 0; at < statement.column_count(); ++at) {
    columns_.push_back({std::string(statement.column_name(at)), {}, {}});
  }
  std::vector<StringMap<size_t>> positions(columns_.size());
  while (statement.step()) {
    for (size_t at = 0; at < columns_.size(); ++at) {
      Column& column = columns_[at];
      Value cell = statement.value(static_cast<int>(at));
      if (cell.type == Value::Type::kText) {
        const bool is_prose =
            owner >= 0 && is_one_of(column.name, {"title", "reason", "remedy", "message",
                                                  "question", "undecidable"});
        const std::string text =
            is_prose ? translated(statement.text(owner), cell.text) : std::string(cell.text);
        const auto [entry, is_new] = positions[at].emplace(text, column.texts.size());
        if (is_new) column.texts.push_back(entry->first);
        cell = entry->second;
      }
      column.cells.push_back(cell);
    }
  }
}

const PackedTable::Column& PackedTable::operator[](std::string_view name) const {
  return columns_.at(
      static_cast<size_t>(std::ranges::find(columns_, name, &Column::name) - columns_.begin()));
}

std::string PackedTable::to_json() const {
  std::vector<std::string> members;
  for (const Column& column : columns_) {
    std::string member = json_string(column.name) + ":{";
    if (!column.texts.empty()) member += "\"texts\":" + json_array(column.texts) + ",";
    member += "\"cells\":[";
    for (const Value& cell : column.cells) {
      if (member.back() != '[') member += ',';
      member += report::to_json(cell);
    }
    members.push_back(member + "]}");
  }
  return "{" + join(members, ",") + "}";
}

}  // namespace assay::report
