#include "link/build/build_facts.h"

#include <algorithm>

#include "support/path.h"

namespace assay::link {

bool BuildFacts::generates(std::string_view path) const {
  const auto found = generated_by_name.find(file_name(path));
  if (found == generated_by_name.end()) return false;
  while (path.starts_with("../") || path.starts_with("./")) path.remove_prefix(path.find('/') + 1);
  return std::ranges::any_of(found->second, [&](std::string_view output) {
    const auto [shorter, longer] =
        output.size() < path.size() ? std::pair(output, path) : std::pair(path, output);
    return longer.ends_with(shorter) &&
           (longer.size() == shorter.size() || longer[longer.size() - shorter.size() - 1] == '/');
  });
}

}  // namespace assay::link
