#include <algorithm>
#include <map>
#include <set>

#include "analyze/graphs/cycles.h"
#include "analyze/graphs/graphs.h"
#include "analyze/graphs/layering.h"
#include "model/cpp_structure.h"
#include "resolve/includes/include_graph.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/includes.h"

namespace assay::analyze {
namespace {

struct ModuleSize {
  int files = 0;
  int lines = 0;
  int source_files = 0;
  int source_lines = 0;
  int total_files = 0;
  int total_source_lines = 0;
};

struct Crossing {
  const resolve::ModuleInclude* include;
  std::optional<size_t> position;  ///< Among the structural includes, if it is one.
};

/// Tests may reach anywhere, and a copied project is no part of the design.
bool is_part_of_design(const File& header) {
  return header.role != Role::kTest && header.copy_root.empty();
}

/// 0 for a module that depends on none; else one more than its highest dependency.
std::vector<int> levels_of(size_t nodes, const std::vector<WeightedEdge>& edges) {
  const std::vector<bool> closes = find_cycle_closers(nodes, edges);
  std::vector<WeightedEdge> acyclic;
  for (size_t i = 0; i < edges.size(); ++i) {
    if (!closes[i]) acyclic.push_back(edges[i]);
  }
  const Components order = find_components(nodes, acyclic);
  std::ranges::sort(acyclic, {},
                    [&](const WeightedEdge& edge) { return order.of_node[edge.from]; });
  std::vector<int> levels(nodes);
  for (const WeightedEdge& edge : acyclic)
    levels[edge.from] = std::max(levels[edge.from], levels[edge.to] + 1);
  return levels;
}

class ModuleGraph {
 public:
  ModuleGraph(const Context& context, const resolve::Libraries& libraries)
      : tree_(context.tree), modules_(tree_), sizes_(modules_.names.size()) {
    measure();
    for (const resolve::ModuleInclude& include : context.includes->between_modules)
      add_crossing(include);
    add_inner_includes(*context.includes);
    layering_ = find_layering(modules_, structural_, libraries);
  }

  void tabulate(Rows& rows) const {
    for (const Layering::Edge& edge : layering_.edges) {
      rows.add(table::SiblingDependency{.parent = parent_of(edge.from),
                                        .source = modules_.names[edge.from],
                                        .target = modules_.names[edge.to],
                                        .includes = edge.includes,
                                        .upward_includes = edge.upward,
                                        .closing_includes = edge.closing,
                                        .route = route_of(edge)});
    }
    std::vector<WeightedEdge> downward;
    for (const auto& [ends, crossings] : dependencies_) {
      const int weight = tabulate_dependency(ends.first, ends.second, crossings, rows);
      if (weight > 0) downward.push_back({ends.first, ends.second, weight});
    }
    tabulate_modules(levels_of(sizes_.size(), downward), rows);
  }

 private:
  void measure() {
    for (FileId id = 0; id < tree_.files.size(); ++id) {
      const File& file = tree_.files[id];
      if (file.role == Role::kVendored) continue;
      const bool is_source = file.role == Role::kSource && file.facts.cpp;
      const int code_lines = is_source ? file.facts.cpp->code_lines : 0;
      ModuleSize& size = sizes_[modules_.of_file[id]];
      ++size.files;
      size.lines += file.facts.lines;
      size.source_files += is_source ? 1 : 0;
      size.source_lines += code_lines;
      for (const size_t above : modules_.lineages[modules_.of_file[id]]) {
        ++sizes_[above].total_files;
        sizes_[above].total_source_lines += code_lines;
      }
    }
  }

  /// A header that the build has yet to write is in the library of the first file of its folder.
  FileId stand_in_for(std::string_view header) const {
    const auto first =
        std::ranges::lower_bound(tree_.files, path_in(parent_folder(header), ""), {}, &File::path);
    return std::min<FileId>(first - tree_.files.begin(), tree_.files.size() - 1);
  }

  void add_crossing(const resolve::ModuleInclude& include) {
    const File& file = tree_.files[include.file];
    const size_t from = modules_.of_file[include.file];
    const size_t to = modules_.numbers.at(include.target_module);
    if (!file.is_hand_written() || sizes_[to].total_files == 0) return;
    Crossing& crossing = dependencies_[{from, to}].emplace_back(Crossing{&include});
    const std::optional<FileId> target = tree_.find(include.target);
    if (file.role != Role::kSource || !include.is_certain ||
        (target && !is_part_of_design(tree_.files[*target])))
      return;
    // The loose files above a set of modules are often their umbrella or entry point.
    if (!modules_.holds(from, to)) crossing.position = structural_.size();
    structural_.push_back(
        {include.file, target ? *target : stand_in_for(include.target), from, to});
  }

  void add_inner_includes(const resolve::IncludeGraph& graph) {
    for (FileId id = 0; id < tree_.files.size(); ++id) {
      if (tree_.files[id].role != Role::kSource) continue;
      const size_t module = modules_.of_file[id];
      for (const resolve::IncludeEdge& edge : graph.includes[id]) {
        if (edge.is_certain && modules_.of_file[edge.target] == module &&
            is_part_of_design(tree_.files[edge.target]))
          structural_.push_back({id, edge.target, module, module});
      }
    }
  }

  std::string_view parent_of(size_t module) const {
    return tree_.module_parents.find(modules_.names[module])->second;
  }

  std::string route_of(const Layering::Edge& edge) const {
    std::vector<std::string> route;
    route.reserve(edge.route.size());
    for (const size_t module : edge.route) route.emplace_back(modules_.names[module]);
    return route.empty() ? "" : json_array(route);
  }

  Layering::Verdict verdict_of(const Crossing& crossing) const {
    return crossing.position ? layering_.verdicts[*crossing.position] : Layering::Verdict{};
  }

  /// Returns how many of the structural includes go with the layering.
  int tabulate_dependency(size_t from, size_t to, const std::vector<Crossing>& crossings,
                          Rows& rows) const {
    std::set<FileId> files;
    int structural = 0;
    int upward = 0;
    bool in_cycle = false;
    std::string route;
    for (const Crossing& crossing : crossings) {
      const Layering::Verdict verdict = verdict_of(crossing);
      files.insert(crossing.include->file);
      structural += crossing.position ? 1 : 0;
      upward += verdict.is_upward ? 1 : 0;
      in_cycle |= verdict.in_cycle;
      if (verdict.closes_cycle && route.empty()) route = route_of(layering_.edges[*verdict.edge]);
    }
    const size_t id = rows.add(table::ModuleDependency{.source = modules_.names[from],
                                                       .target = modules_.names[to],
                                                       .includes = crossings.size(),
                                                       .source_includes = structural,
                                                       .files = files.size(),
                                                       .in_cycle = in_cycle,
                                                       .closes_cycle = !route.empty(),
                                                       .route = route});
    for (const Crossing& crossing : crossings) {
      const Layering::Verdict verdict = verdict_of(crossing);
      rows.add(table::ModuleInclude{.include_id = crossing.include->include_id,
                                    .dependency_id = id,
                                    .is_structural = crossing.position.has_value(),
                                    .sibling_id = verdict.edge,
                                    .is_upward = verdict.is_upward,
                                    .closes_cycle = verdict.closes_cycle});
    }
    return structural - upward;
  }

  void tabulate_modules(const std::vector<int>& levels, Rows& rows) const {
    for (size_t module = 0; module < sizes_.size(); ++module) {
      const ModuleSize& size = sizes_[module];
      if (size.total_files == 0) continue;
      const std::string_view name = modules_.names[module];
      rows.add(table::Module{.name = name,
                             .files = size.files,
                             .lines = size.lines,
                             .source_files = size.source_files,
                             .source_lines = size.source_lines,
                             .level = levels[module],
                             .cycle = layering_.cycles[module],
                             .parent = parent_of(module),
                             .depth = modules_.lineages[module].size() - 1,
                             .total_source_lines = size.total_source_lines});
      for (const size_t above : modules_.lineages[module])
        rows.add(table::ModuleAncestor{.module = name, .ancestor = modules_.names[above]});
    }
  }

  const Tree& tree_;
  ModuleTree modules_;
  std::vector<ModuleSize> sizes_;
  std::map<std::pair<size_t, size_t>, std::vector<Crossing>> dependencies_;
  std::vector<GroupedInclude> structural_;
  Layering layering_;
};

}  // namespace

void link_module_graph(const Context& context, const resolve::Libraries& libraries, Rows& rows) {
  ModuleGraph(context, libraries).tabulate(rows);
}

}  // namespace assay::analyze
