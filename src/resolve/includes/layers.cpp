#include "resolve/includes/layers.h"

#include "config/paths.h"

namespace assay::resolve {

std::vector<Boundary> declared_boundaries(const Tree& tree, const config::Config& config) {
  std::vector<Boundary> boundaries;
  const std::vector<std::string> layers = config["layers"].strings();
  for (size_t low = 0; low < layers.size(); ++low) {
    for (size_t high = low + 1; high < layers.size(); ++high) {
      boundaries.push_back({layers[low], layers[high], "it is a lower layer"});
    }
  }
  for (const config::Setting& rule : config["forbid"].items) {
    for (const std::string& from : rule["from"].strings()) {
      for (const std::string& to : rule["to"].strings())
        boundaries.push_back({from, to, rule["reason"].text});
    }
  }
  StringMap<bool> known;
  const auto exists = [&](const std::string& glob) {
    const auto [entry, is_new] = known.try_emplace(glob);
    if (is_new) entry->second = config::matches_some_file(tree, glob);
    return entry->second;
  };
  std::erase_if(boundaries, [&](const Boundary& boundary) {
    return !exists(boundary.from) || !exists(boundary.to);
  });
  return boundaries;
}

}  // namespace assay::resolve
