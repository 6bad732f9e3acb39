#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "store/database.h"

namespace assay::report {

constexpr size_t kMermaidModules = 14;

/// The modules with source, and which includes which.
struct ModuleMap {
  struct Node {
    std::string name;
    int64_t source_lines = 0;

    std::string label() const { return name == "." ? "the root" : name; }
  };
  struct Edge {
    size_t source = 0;  ///< Into `nodes`.
    size_t target = 0;
    int64_t includes = 0;
    int64_t violations = 0;
    bool closes_cycle = false;

    bool is_marked() const { return violations > 0 || closes_cycle; }
    /// As in "7, of which 5 across a layer, closes a cycle".
    std::string label() const;
  };

  std::vector<Node> nodes;  ///< The largest first.
  std::vector<Edge> edges;  ///< The heaviest first.
};

/// A node is a module with all below it, or the own files of one whose children are nodes too.
/// The largest modules are opened for as long as there are no more than `most` nodes.
ModuleMap read_module_map(const store::Database& database, size_t most = SIZE_MAX);
/// A flowchart of the largest modules, without the edges that a longer way implies.
std::string as_mermaid(const ModuleMap& map);

}  // namespace assay::report
