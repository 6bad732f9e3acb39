#pragma once

#include <cstddef>
#include <vector>

namespace assay::analyze {

struct WeightedEdge {
  size_t from;
  size_t to;
  int weight = 1;
};

/// Strongly connected components, numbered so that no edge leads to a higher number.
struct Components {
  std::vector<size_t> of_node;
  std::vector<size_t> sizes;

  bool is_cyclic(size_t node) const { return sizes[of_node[node]] > 1; }
};

Components find_components(size_t nodes, const std::vector<WeightedEdge>& edges);

/// Marks edges of small total weight whose removal leaves no cycle. None of them could stay: each
/// closes a cycle with the edges that are kept. Ties go by the order of `edges`.
std::vector<bool> find_cycle_closers(size_t nodes, const std::vector<WeightedEdge>& edges);

}  // namespace assay::analyze
