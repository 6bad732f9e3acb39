#include "analyze/graphs/cycles.h"

#include <algorithm>
#include <numeric>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>

#include "analyze/graphs/path_finder.h"

namespace assay::analyze {

Components find_components(size_t nodes, const std::vector<WeightedEdge>& edges) {
  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS> graph(nodes);
  for (const WeightedEdge& edge : edges) boost::add_edge(edge.from, edge.to, graph);
  Components components{.of_node = std::vector<size_t>(nodes)};
  if (nodes == 0) return components;
  // Tarjan's algorithm finishes a component only after all that it reaches.
  components.sizes.resize(boost::strong_components(graph, components.of_node.data()));
  for (const size_t component : components.of_node) ++components.sizes[component];
  return components;
}

std::vector<bool> find_cycle_closers(size_t nodes, const std::vector<WeightedEdge>& edges) {
  const Components components = find_components(nodes, edges);
  std::vector<size_t> order(edges.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](size_t i) {
    return components.of_node[edges[i].from] != components.of_node[edges[i].to];
  });
  // The heaviest edges are the intended direction, so they are kept first.
  std::ranges::stable_sort(order, std::greater<>(), [&](size_t i) { return edges[i].weight; });
  std::vector<bool> closes(edges.size());
  PathFinder kept(nodes);
  for (const size_t i : order) {
    closes[i] = !kept.shortest_path(edges[i].to, edges[i].from).empty();
    if (!closes[i]) kept.add_edge(edges[i].from, edges[i].to);
  }
  return closes;
}

}  // namespace assay::analyze
