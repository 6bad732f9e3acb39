#include "analyze/graphs/module_tree.h"

#include <algorithm>

namespace assay::analyze {

ModuleTree::ModuleTree(const Tree& tree) {
  for (const auto& entry : tree.module_parents) names.emplace_back(entry.first);
  std::ranges::sort(names);
  for (const std::string_view name : names) numbers.emplace(name, numbers.size());
  for (std::string_view name : names) {
    std::vector<size_t>& lineage = lineages.emplace_back();
    for (; !name.empty(); name = tree.module_parents.find(name)->second)
      lineage.push_back(numbers.at(name));
    std::ranges::reverse(lineage);
  }
  for (const File& file : tree.files) of_file.push_back(numbers.at(file.module));
}

size_t ModuleTree::parting_depth(size_t a, size_t b) const {
  return std::ranges::mismatch(lineages[a], lineages[b]).in1 - lineages[a].begin();
}

}  // namespace assay::analyze
