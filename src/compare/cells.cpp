#include "compare/cells.h"

#include <algorithm>

namespace assay::compare {

size_t OperatorCells::cells_beyond(const OperatorCells& other) const {
  return std::ranges::count_if(cells, [&](const auto& cell) {
    return !other.cells.contains(cell) && !other.cells.contains({cell.first, "*"}) &&
           !other.unread_devices.contains(cell.second);
  });
}

size_t OperatorCells::names_beyond(const OperatorCells& other) const {
  std::set<std::string_view> beyond;
  for (const auto& [name, device] : cells) {
    if (!other.names.contains(name) && !other.unread_devices.contains(device)) beyond.insert(name);
  }
  return beyond.size();
}

OperatorCells read_operator_cells(const store::Database& database) {
  OperatorCells found;
  for (auto row = database.query("SELECT name, device FROM operator_cells WHERE kind = 'kernel'");
       row.step();) {
    found.names.insert(row.text(0));
    found.cells.emplace(row.text(0), row.text(1));
  }
  for (auto row = database.query("SELECT device FROM backends WHERE NOT is_whole"); row.step();)
    found.unread_devices.insert(row.text(0));
  return found;
}

}  // namespace assay::compare
