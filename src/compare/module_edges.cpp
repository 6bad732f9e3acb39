#include <set>

#include "compare/sides.h"

namespace assay::compare {

void compare_module_edges(const Sides& sides, Diff& diff) {
  StringMap<std::string> module_in_head;
  StringSet head_modules;
  for (auto row = sides.head.query("SELECT path, module FROM files"); row.step();) {
    module_in_head.emplace(row.text(0), row.text(1));
    head_modules.insert(row.text(1));
  }
  // Where a module was renamed or split, its files say what it has become.
  const auto successor = [&](const std::string& module, const std::string& path) {
    const std::string& moved = sides.movement.path_in_head(path);
    const auto found = module_in_head.find(moved);
    const bool is_kept = head_modules.contains(module) && moved != path;
    return found == module_in_head.end() || is_kept ? module : found->second;
  };
  std::set<std::pair<std::string, std::string>> known;
  for (auto row = sides.base.query(
           "SELECT source, target, path, header FROM module_includes WHERE is_structural");
       row.step();) {
    known.emplace(row.text(0), row.text(1));
    known.emplace(successor(row.text(0), row.text(2)), successor(row.text(1), row.text(3)));
  }
  for (auto row = sides.head.query(
           "SELECT d.source, d.target, d.source_includes, d.in_cycle, i.path, i.line, i.header,"
           " min(i.include_id) FROM module_includes i JOIN module_dependencies d USING "
           "(dependency_id)"
           " WHERE i.is_structural GROUP BY d.dependency_id ORDER BY d.in_cycle DESC, 1, 2");
       row.step();) {
    if (known.contains({row.text(0), row.text(1)})) continue;
    diff.module_edges.push_back({row.text(0), row.text(1), static_cast<int>(row.integer(2)),
                                 row.integer(3) != 0, row.text(4), static_cast<int>(row.integer(5)),
                                 row.text(6)});
  }
}

}  // namespace assay::compare
