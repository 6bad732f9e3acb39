#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analyze/graphs/module_tree.h"
#include "resolve/layout/libraries.h"

namespace assay::analyze {

/// An include, with the groups (modules or folders) that its two files are in.
struct GroupedInclude {
  FileId from;
  FileId to;
  size_t from_group;
  size_t to_group;
};

/// Marks the includes that still lie on a cycle when each group is split into its libraries.
/// Those within a group must be given too: they may tie its libraries together.
std::vector<bool> find_cyclic_includes(const std::vector<GroupedInclude>& includes,
                                       const std::vector<uint32_t>& library_of_file);

/// The order among the children of every module.
struct Layering {
  struct Edge {
    size_t from;
    size_t to;
    int includes = 0;
    int upward = 0;
    int closing = 0;
    std::vector<size_t> route;  ///< If some are upward: the way back, from `to` to `from`.
  };
  struct Verdict {
    std::optional<size_t> edge;  ///< None within a module, or between it and one that it holds.
    bool in_cycle = false;
    bool is_upward = false;
    bool closes_cycle = false;
  };

  std::vector<Edge> edges;
  std::vector<Verdict> verdicts;              ///< By include.
  std::vector<std::optional<size_t>> cycles;  ///< By module.
};

/// The groups of `includes` are the deepest modules.
Layering find_layering(const ModuleTree& modules, const std::vector<GroupedInclude>& includes,
                       const resolve::Libraries& libraries);

}  // namespace assay::analyze
