#include "analyze/graphs/layering.h"

#include <map>

#include "analyze/graphs/cycles.h"
#include "analyze/graphs/path_finder.h"

namespace assay::analyze {
namespace {

/// The includes between and within the children of one module.
struct Level {
  std::vector<GroupedInclude> includes;
  std::vector<size_t> positions;  ///< Of each among all includes.
};

std::vector<Level> split_into_levels(const ModuleTree& modules,
                                     const std::vector<GroupedInclude>& includes) {
  std::vector<Level> levels(modules.names.size());
  for (size_t i = 0; i < includes.size(); ++i) {
    const std::vector<size_t>& from = modules.lineages[includes[i].from_group];
    const std::vector<size_t>& to = modules.lineages[includes[i].to_group];
    for (size_t depth = 1;
         depth < std::min(from.size(), to.size()) && from[depth - 1] == to[depth - 1]; ++depth) {
      Level& level = levels[from[depth - 1]];
      level.includes.push_back({includes[i].from, includes[i].to, from[depth], to[depth]});
      level.positions.push_back(i);
    }
  }
  return levels;
}

/// The graph of the includes that `counts` accepts, with an edge for each of `layering`'s.
std::vector<WeightedEdge> weigh_edges(const Layering& layering, const auto& counts) {
  std::vector<WeightedEdge> edges;
  for (const Layering::Edge& edge : layering.edges) edges.push_back({edge.from, edge.to, 0});
  for (size_t i = 0; i < layering.verdicts.size(); ++i) {
    if (layering.verdicts[i].edge && counts(i)) ++edges[*layering.verdicts[i].edge].weight;
  }
  // A loop on one node is part of no cycle between nodes.
  for (WeightedEdge& edge : edges) {
    if (edge.weight == 0) edge.to = edge.from;
  }
  return edges;
}

}  // namespace

std::vector<bool> find_cyclic_includes(const std::vector<GroupedInclude>& includes,
                                       const std::vector<uint32_t>& library_of_file) {
  std::unordered_map<uint64_t, size_t> nodes;
  const auto node_of = [&](uint64_t group, FileId file) {
    return nodes.try_emplace(group << 32 | library_of_file[file], nodes.size()).first->second;
  };
  std::vector<WeightedEdge> edges;
  edges.reserve(includes.size());
  for (const GroupedInclude& include : includes)
    edges.push_back(
        {node_of(include.from_group, include.from), node_of(include.to_group, include.to)});
  const Components components = find_components(nodes.size(), edges);
  std::vector<bool> is_cyclic;
  is_cyclic.reserve(edges.size());
  for (const WeightedEdge& edge : edges)
    is_cyclic.push_back(components.of_node[edge.from] == components.of_node[edge.to]);
  return is_cyclic;
}

Layering find_layering(const ModuleTree& modules, const std::vector<GroupedInclude>& includes,
                       const resolve::Libraries& libraries) {
  Layering layering{.verdicts = std::vector<Layering::Verdict>(includes.size())};
  std::vector<bool> ties_folders(includes.size());
  std::map<std::pair<size_t, size_t>, size_t> edge_numbers;
  for (const Level& level : split_into_levels(modules, includes)) {
    const std::vector<bool> by_folder = find_cyclic_includes(level.includes, libraries.by_folder);
    const std::vector<bool> by_target = find_cyclic_includes(level.includes, libraries.by_target);
    for (size_t i = 0; i < level.includes.size(); ++i) {
      const std::pair ends(level.includes[i].from_group, level.includes[i].to_group);
      if (ends.first == ends.second) continue;
      const auto [edge, is_new] = edge_numbers.emplace(ends, layering.edges.size());
      if (is_new) layering.edges.push_back({ends.first, ends.second});
      ++layering.edges[edge->second].includes;
      layering.verdicts[level.positions[i]] = {edge->second, by_folder[i] && by_target[i]};
      ties_folders[level.positions[i]] = by_folder[i];
    }
  }

  // No edge joins two levels, so one graph holds them all.
  const size_t nodes = modules.names.size();
  const auto tied = weigh_edges(layering, [&](size_t i) { return ties_folders[i]; });
  const std::vector<bool> is_cut = find_cycle_closers(nodes, tied);
  const Components cycles = find_components(
      nodes, weigh_edges(layering, [&](size_t i) { return layering.verdicts[i].in_cycle; }));
  for (size_t node = 0; node < nodes; ++node) {
    layering.cycles.push_back(cycles.is_cyclic(node) ? std::optional(cycles.of_node[node])
                                                     : std::nullopt);
  }
  for (size_t i = 0; i < includes.size(); ++i) {
    Layering::Verdict& verdict = layering.verdicts[i];
    if (!verdict.edge || !ties_folders[i] || !is_cut[*verdict.edge]) continue;
    verdict.is_upward = true;
    verdict.closes_cycle = verdict.in_cycle;
    ++layering.edges[*verdict.edge].upward;
    layering.edges[*verdict.edge].closing += verdict.closes_cycle ? 1 : 0;
  }
  PathFinder kept(nodes);
  for (size_t i = 0; i < tied.size(); ++i) {
    if (!is_cut[i]) kept.add_edge(tied[i].from, tied[i].to);
  }
  for (Layering::Edge& edge : layering.edges) {
    if (edge.upward > 0) edge.route = kept.shortest_path(edge.to, edge.from);
  }
  return layering;
}

}  // namespace assay::analyze
