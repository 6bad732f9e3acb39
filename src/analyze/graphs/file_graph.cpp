#include <algorithm>
#include <array>
#include <bit>

#include "analyze/graphs/cycles.h"
#include "analyze/graphs/graphs.h"
#include "analyze/graphs/path_finder.h"
#include "resolve/includes/include_graph.h"
#include "support/text.h"
#include "tables/includes.h"

namespace assay::analyze {
namespace {

bool is_own_code(const File& file) { return file.role == Role::kSource && file.facts.cpp; }

/// For each node, how many other nodes lead to it. Sources are taken 512 at a time, so that memory
/// grows with the number of files and not with its square.
std::vector<int> count_ancestors(size_t nodes, std::vector<WeightedEdge> edges) {
  using Bits = std::array<uint64_t, 8>;
  constexpr size_t kBits = sizeof(Bits) * 8;
  const Components components = find_components(nodes, edges);
  for (WeightedEdge& edge : edges)
    edge = {components.of_node[edge.from], components.of_node[edge.to]};
  std::ranges::sort(edges, std::greater<>(), &WeightedEdge::from);
  std::vector<int> of_component(components.sizes.size());
  for (size_t first = 0; first < nodes; first += kBits) {
    std::vector<Bits> reached_by(of_component.size());
    for (size_t bit = 0; bit < kBits && first + bit < nodes; ++bit) {
      reached_by[components.of_node[first + bit]][bit / 64] |= uint64_t{1} << (bit % 64);
    }
    for (const WeightedEdge& edge : edges) {
      for (size_t word = 0; word < Bits().size(); ++word)
        reached_by[edge.to][word] |= reached_by[edge.from][word];
    }
    for (size_t component = 0; component < reached_by.size(); ++component) {
      for (const uint64_t word : reached_by[component])
        of_component[component] += word != 0 ? std::popcount(word) : 0;
    }
  }
  std::vector<int> counts;
  for (const size_t component : components.of_node) counts.push_back(of_component[component] - 1);
  return counts;
}

void add_header_cycles(const Context& context, const std::vector<WeightedEdge>& edges, Rows& rows) {
  const std::vector<File>& files = context.tree.files;
  const std::vector<bool> closes = find_cycle_closers(files.size(), edges);
  PathFinder kept(files.size());
  for (size_t i = 0; i < edges.size(); ++i) {
    if (!closes[i]) kept.add_edge(edges[i].from, edges[i].to);
  }
  for (size_t i = 0; i < edges.size(); ++i) {
    if (!closes[i]) continue;
    std::vector<std::string> route;
    for (const size_t file : kept.shortest_path(edges[i].to, edges[i].from))
      route.push_back(files[file].path);
    const auto include = std::ranges::find(context.includes->includes[edges[i].from], edges[i].to,
                                           &resolve::IncludeEdge::target);
    rows.add(table::HeaderCycle{.line = include->line,
                                .route = json_array(route),
                                .file_id = edges[i].from,
                                .target_id = edges[i].to});
  }
}

}  // namespace

void link_file_graph(const Context& context, Rows& rows) {
  const std::vector<File>& files = context.tree.files;
  std::vector<WeightedEdge> edges;
  std::vector<WeightedEdge> reversed;
  std::vector<int> fan_in(files.size());
  std::vector<int> fan_out(files.size());
  for (FileId header = 0; header < files.size(); ++header) {
    for (const FileId includer : context.includes->included_by[header]) {
      if (!is_own_code(files[includer]) || !is_own_code(files[header])) continue;
      edges.push_back({includer, header});
      reversed.push_back({header, includer});
      ++fan_in[header];
      ++fan_out[includer];
    }
  }
  // Of two headers that include each other, the more widely used is the lower one.
  for (WeightedEdge& edge : edges) edge.weight = fan_in[edge.to];

  const Components components = find_components(files.size(), edges);
  const std::vector<int> dependents = count_ancestors(files.size(), edges);
  const std::vector<int> reach = count_ancestors(files.size(), reversed);
  for (FileId id = 0; id < files.size(); ++id) {
    if (!is_own_code(files[id])) continue;
    rows.add(table::FileMetric{
        .fan_in = fan_in[id],
        .fan_out = fan_out[id],
        .dependents = dependents[id],
        .reach = reach[id],
        .cycle = components.is_cyclic(id) ? Value(components.of_node[id]) : Value(),
        .file_id = id});
  }
  add_header_cycles(context, edges, rows);
}

}  // namespace assay::analyze
