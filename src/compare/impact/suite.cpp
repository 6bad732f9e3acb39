#include "compare/impact/suite.h"

#include <algorithm>
#include <tuple>

namespace assay::compare {

Suite::Suite(const store::Database& database) {
  for (auto row = database.query("SELECT path, module, role = 'test' FROM files ORDER BY file_id");
       row.step();) {
    ids_.emplace(row.text(0), static_cast<int>(files_.size()));
    files_.push_back({row.text(0), row.text(1), row.integer(2) != 0});
  }
  for (auto row = database.query(
           "SELECT file_id, suite, name, framework, t.line, end_line FROM tests t"
           " JOIN files f USING (file_id) WHERE f.role = 'test' AND f.purpose <> 'benchmark'"
           " OR file_id IN (SELECT file_id FROM ctest_entries) ORDER BY 1, 5");
       row.step();) {
    Member& file = files_.at(row.integer(0));
    if (file.cases.empty()) names_.add(static_cast<int>(row.integer(0)), file.path);
    file.cases.push_back({{row.text(1), row.text(2), row.text(3)},
                          static_cast<int>(row.integer(4)),
                          static_cast<int>(row.integer(5))});
  }
  for (auto row = database.query("SELECT file_id, name FROM ctest_entries WHERE name NOT NULL");
       row.step();)
    files_.at(row.integer(0)).ctest_names.push_back(row.text(1));
  for (auto row = database.query("SELECT target_id, file_id FROM includes WHERE target_id NOT NULL"
                                 " UNION SELECT target_id, file_id FROM python_imports"
                                 " WHERE target_id NOT NULL");
       row.step();)
    files_.at(row.integer(0)).users.push_back(static_cast<int>(row.integer(1)));
}

int Suite::find(const std::string& path) const {
  const auto found = ids_.find(path);
  return found == ids_.end() ? -1 : found->second;
}

std::vector<size_t> Suite::cases_at(int file, int line) const {
  std::vector<size_t> found;
  const std::vector<Case>& cases = files_.at(file).cases;
  for (size_t at = 0; at < cases.size() && cases[at].line <= line; ++at) {
    if (line <= cases[at].end_line) found.push_back(at);
  }
  return found;
}

void Selection::add(int file, const std::vector<size_t>& cases, int distance,
                    const std::string& reason, int64_t weight) {
  const size_t count = suite_.files().at(file).cases.size();
  if (count == 0) return;
  const auto [entry, is_new] = picks_.try_emplace(file);
  Pick& pick = entry->second;
  if (is_new || distance < pick.distance) {
    pick.distance = distance;
    pick.weight = 0;
  }
  if (distance == pick.distance) {
    if (weight > pick.weight) pick.reason = reason;
    pick.weight += weight;
  }
  pick.cases.insert(cases.begin(), cases.end());
  for (size_t at = 0; cases.empty() && pick.cases.size() < count; ++at) pick.cases.insert(at);
}

void Selection::promote(int file, int distance, int64_t weight) {
  const Pick pick = picks_.at(file);
  add(file, {pick.cases.begin(), pick.cases.end()}, distance, pick.reason, weight);
}

void Selection::merge(const Selection& other) {
  for (const auto& [file, pick] : other.picks_)
    add(file, {pick.cases.begin(), pick.cases.end()}, pick.distance, pick.reason, pick.weight);
}

std::vector<TestFile> Selection::nearest_first() const {
  std::vector<TestFile> tests;
  std::vector<std::tuple<int, int64_t, int>> order;
  order.reserve(picks_.size());
  for (const auto& [id, pick] : picks_) order.emplace_back(pick.distance, -pick.weight, id);
  std::ranges::sort(order);
  for (const auto& [distance, weight, id] : order) {
    const Pick& pick = picks_.at(id);
    const Suite::Member& file = suite_.files()[id];
    tests.push_back({.path = file.path,
                     .distance = pick.distance,
                     .reason = pick.reason,
                     .is_whole = pick.cases.size() == file.cases.size(),
                     .ctest_names = file.ctest_names});
    for (const size_t at : pick.cases) tests.back().cases.push_back(file.cases[at].test);
  }
  return tests;
}

}  // namespace assay::compare
