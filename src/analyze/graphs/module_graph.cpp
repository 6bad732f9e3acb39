#include <algorithm>
#include <map>
#include <set>

#include "analyze/graphs/cycles.h"
#include "analyze/graphs/graphs.h"
#include "model/cpp_structure.h"
#include "resolve/includes/include_graph.h"
#include "support/path.h"
#include "support/text.h"
#include "tables/includes.h"

namespace assay::analyze {
namespace {

struct Module {
  int files = 0;
  int lines = 0;
  int source_files = 0;
  int source_lines = 0;
  size_t node = 0;
};

struct Dependency {
  std::vector<const resolve::ModuleInclude*> includes;
  std::set<FileId> files;
  int source_includes = 0;
  std::optional<size_t> edge;
};

using Modules = std::map<std::string_view, Module>;
using Dependencies = std::map<std::pair<std::string_view, std::string_view>, Dependency>;

Modules list_modules(const Tree& tree) {
  Modules modules;
  for (const auto& entry : tree.module_parents) modules[entry.first];
  for (const File& file : tree.files) {
    if (file.role == Role::kVendored) continue;
    Module& module = modules[file.module];
    ++module.files;
    module.lines += file.facts.lines;
    if (file.role != Role::kSource || !file.facts.cpp) continue;
    ++module.source_files;
    module.source_lines += file.facts.cpp->code_lines;
  }
  size_t node = 0;
  for (auto& entry : modules) entry.second.node = node++;
  return modules;
}

/// Whether the include says something about the design. Tests may reach anywhere, and the loose
/// files above a set of modules are often their umbrella or entry point.
bool is_structural(const Tree& tree, const resolve::ModuleInclude& include) {
  const File& file = tree.files[include.file];
  const std::optional<FileId> target = tree.find(include.target);
  return file.role == Role::kSource && include.is_certain && file.module != "." &&
         !is_under(include.target_module, file.module) &&
         (!target || tree.files[*target].role != Role::kTest);
}

/// 0 for a module that depends on none; else one more than its highest dependency.
std::vector<int> levels_of(size_t nodes, std::vector<WeightedEdge> acyclic) {
  const Components order = find_components(nodes, acyclic);
  std::ranges::sort(acyclic, {},
                    [&](const WeightedEdge& edge) { return order.of_node[edge.from]; });
  std::vector<int> levels(nodes);
  for (const WeightedEdge& edge : acyclic)
    levels[edge.from] = std::max(levels[edge.from], levels[edge.to] + 1);
  return levels;
}

}  // namespace

void link_module_graph(const Context& context, Rows& rows) {
  const Tree& tree = context.tree;
  const Modules modules = list_modules(tree);
  Dependencies dependencies;
  for (const resolve::ModuleInclude& include : context.includes->between_modules) {
    const File& file = tree.files[include.file];
    if (!file.is_hand_written() || !modules.contains(include.target_module)) continue;
    Dependency& dependency = dependencies[{file.module, include.target_module}];
    dependency.includes.push_back(&include);
    dependency.files.insert(include.file);
    if (is_structural(tree, include)) ++dependency.source_includes;
  }
  std::vector<WeightedEdge> edges;
  for (auto& [ends, dependency] : dependencies) {
    if (dependency.source_includes == 0) continue;
    dependency.edge = edges.size();
    edges.push_back(
        {modules.at(ends.first).node, modules.at(ends.second).node, dependency.source_includes});
  }
  const Components components = find_components(modules.size(), edges);
  const std::vector<bool> closes = find_cycle_closers(modules.size(), edges);
  std::vector<WeightedEdge> acyclic;
  std::vector<std::vector<size_t>> successors(modules.size());
  for (size_t i = 0; i < edges.size(); ++i) {
    if (closes[i]) continue;
    acyclic.push_back(edges[i]);
    successors[edges[i].from].push_back(edges[i].to);
  }

  const std::vector<int> levels = levels_of(modules.size(), acyclic);
  std::vector<std::string> names;
  for (const auto& [name, module] : modules) {
    names.emplace_back(name);
    rows.add(table::Module{.name = name,
                           .files = module.files,
                           .lines = module.lines,
                           .source_files = module.source_files,
                           .source_lines = module.source_lines,
                           .level = levels[module.node],
                           .cycle = components.is_cyclic(module.node)
                                        ? Value(components.of_node[module.node])
                                        : Value(),
                           .parent = tree.module_parents.find(name)->second});
  }
  for (const auto& [ends, dependency] : dependencies) {
    const size_t from = modules.at(ends.first).node;
    const size_t to = modules.at(ends.second).node;
    const bool is_closer = dependency.edge && closes[*dependency.edge];
    std::vector<std::string> route;
    if (is_closer) {
      for (const size_t node : shortest_path(successors, to, from)) route.push_back(names[node]);
    }
    const size_t id = rows.add(table::ModuleDependency{
        .source = ends.first,
        .target = ends.second,
        .includes = dependency.includes.size(),
        .source_includes = dependency.source_includes,
        .files = dependency.files.size(),
        .in_cycle = dependency.edge && components.of_node[from] == components.of_node[to],
        .closes_cycle = is_closer,
        .route = is_closer ? json_array(route) : ""});
    for (const resolve::ModuleInclude* include : dependency.includes) {
      rows.add(table::ModuleInclude{.include_id = include->include_id,
                                    .dependency_id = id,
                                    .is_structural = is_structural(tree, *include)});
    }
  }
}

}  // namespace assay::analyze
