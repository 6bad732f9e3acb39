#pragma once

#include <cstddef>
#include <vector>

namespace assay::analyze {

/// Answers many questions about one growing graph. It searches from both ends, so that an answer
/// costs what lies between them and not the whole graph.
class PathFinder {
 public:
  explicit PathFinder(size_t nodes) : forward_(nodes), backward_(nodes) {}

  void add_edge(size_t from, size_t to);

  /// The nodes of a shortest path, both ends included; empty if there is none. Ties go by the order
  /// in which the edges were added.
  std::vector<size_t> shortest_path(size_t from, size_t to);

 private:
  struct Side {
    struct Node {
      std::vector<size_t> neighbours;
      size_t search = 0;  ///< The last that reached it.
      size_t distance = 0;
      size_t previous = 0;
    };

    explicit Side(size_t count) : nodes(count) {}
    bool has_reached(size_t node) const { return nodes[node].search == search; }
    void start(size_t node);
    /// Takes one step. Whether the sides have met.
    bool advance(const Side& other);

    std::vector<Node> nodes;
    std::vector<size_t> frontier;
    size_t search = 0;
  };

  Side forward_;
  Side backward_;
};

}  // namespace assay::analyze
