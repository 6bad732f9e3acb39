#include "analyze/graphs/path_finder.h"

#include <algorithm>
#include <utility>

namespace assay::analyze {

void PathFinder::Side::start(size_t node) {
  nodes[node].search = ++search;
  nodes[node].distance = 0;
  frontier = {node};
}

bool PathFinder::Side::advance(const Side& other) {
  bool has_met = false;
  for (const size_t node : std::exchange(frontier, {})) {
    for (const size_t next : nodes[node].neighbours) {
      if (has_reached(next)) continue;
      nodes[next].search = search;
      nodes[next].distance = nodes[node].distance + 1;
      nodes[next].previous = node;
      frontier.push_back(next);
      has_met |= other.has_reached(next);
    }
  }
  return has_met;
}

void PathFinder::add_edge(size_t from, size_t to) {
  forward_.nodes[from].neighbours.push_back(to);
  backward_.nodes[to].neighbours.push_back(from);
}

std::vector<size_t> PathFinder::shortest_path(size_t from, size_t to) {
  forward_.start(from);
  backward_.start(to);
  for (bool has_met = from == to; !has_met;) {
    if (forward_.frontier.empty() || backward_.frontier.empty()) return {};
    has_met = forward_.frontier.size() <= backward_.frontier.size() ? forward_.advance(backward_)
                                                                    : backward_.advance(forward_);
  }
  const auto leads_there = [&](size_t node) { return backward_.has_reached(node); };
  std::vector<size_t> path{*std::ranges::find_if(forward_.frontier, leads_there)};
  while (path.back() != from) path.push_back(forward_.nodes[path.back()].previous);
  std::ranges::reverse(path);
  while (path.back() != to) {
    const size_t left = backward_.nodes[path.back()].distance;
    path.push_back(*std::ranges::find_if(forward_.nodes[path.back()].neighbours, [&](size_t next) {
      return leads_there(next) && backward_.nodes[next].distance < left;
    }));
  }
  return path;
}

}  // namespace assay::analyze
