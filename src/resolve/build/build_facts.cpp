#include "resolve/build/build_facts.h"

#include <algorithm>

#include "support/path.h"

namespace assay::resolve {

bool BuildFacts::generates(std::string_view path) const {
  const auto found = generated_by_name.find(file_name(path));
  if (found == generated_by_name.end()) return false;
  path = path_ending(path);
  return std::ranges::any_of(found->second, [&](std::string_view output) {
    return path_ends_with(path, output) || path_ends_with(output, path);
  });
}

}  // namespace assay::resolve
