#include "compare/operator_table.h"

#include <algorithm>

#include "rules/named_query.h"
#include "support/text.h"

namespace assay::compare {

bool OperatorTable::Framework::is_whole() const {
  return operators > 0 &&
         std::ranges::all_of(backends, [](const Backend& each) { return each.unread.empty(); });
}

void OperatorTable::add(const store::Database& database, bool is_read) {
  const size_t column = frameworks.size();
  Framework& framework = frameworks.emplace_back();
  if (!is_read) return;
  for (auto row = rules::prepare_query(database, rules::find_named_query("operators"));
       row.step();) {
    Cell& cell = rows[row.text(0)][column];
    if (cell.names.empty()) ++framework.operators;
    cell.names.push_back(row.text(1));
    const std::string devices = row.text(2);
    for (const std::string_view device : split(devices, ',')) cell.devices.emplace(trim(device));
  }
  for (auto row =
           database.query("SELECT coalesce(device, '?'), kernels, is_guessed, unread FROM backends"
                          " WHERE kernels > 0 OR NOT is_whole ORDER BY kernels DESC, device");
       row.step();) {
    framework.backends.push_back({row.text(0), row.integer(1), row.integer(2) != 0, row.text(3)});
  }
}

size_t OperatorTable::listed() const {
  return std::ranges::count_if(frameworks, [](const auto& each) { return each.operators > 0; });
}

size_t OperatorTable::shared() const {
  const size_t all = listed();
  return std::ranges::count_if(rows, [&](const auto& row) { return row.second.size() == all; });
}

std::vector<std::string> OperatorTable::only_in(size_t framework) const {
  std::vector<std::string> names;
  for (const auto& [key, row] : rows) {
    if (row.size() == 1 && row.contains(framework)) names.push_back(row.at(framework).names.at(0));
  }
  return names;
}

}  // namespace assay::compare
