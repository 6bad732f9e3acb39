#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace assay {

/// A file of queries/ or reports/, embedded when the binary was built.
struct Resource {
  std::string_view name;  ///< From the project's root, as in "queries/policy.toml".
  std::string_view content;
};

/// Sorted by name.
std::span<const Resource> all_resources();
std::vector<Resource> resources_under(std::string_view folder);
/// Throws Error if there is none of that name.
std::string_view resource(std::string_view name);

}  // namespace assay
