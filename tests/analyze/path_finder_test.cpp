#include "analyze/graphs/path_finder.h"

#include <deque>
#include <random>

#include <gtest/gtest.h>

namespace assay::analyze {
namespace {

using Nodes = std::vector<size_t>;

Nodes breadth_first_path(const std::vector<Nodes>& successors, size_t from, size_t to) {
  std::vector<bool> is_seen(successors.size());
  for (std::deque<Nodes> paths{{from}}; !paths.empty(); paths.pop_front()) {
    const size_t last = paths.front().back();
    if (last == to) return paths.front();
    if (is_seen[last]) continue;
    is_seen[last] = true;
    for (const size_t next : successors[last]) paths.emplace_back(paths.front()).push_back(next);
  }
  return {};
}

TEST(PathFinder, AgreesWithASearchFromOneEnd) {
  constexpr size_t kNodes = 30;
  std::mt19937 random(1);
  for (int graph = 0; graph < 20; ++graph) {
    PathFinder finder(kNodes);
    std::vector<Nodes> successors(kNodes);
    for (int edge = 0; edge < 90; ++edge) {
      const size_t a = random() % kNodes;
      const size_t b = random() % kNodes;
      ASSERT_EQ(finder.shortest_path(b, a), breadth_first_path(successors, b, a));
      finder.add_edge(a, b);
      successors[a].push_back(b);
    }
  }
}

}  // namespace
}  // namespace assay::analyze
