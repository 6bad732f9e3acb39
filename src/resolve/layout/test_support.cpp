#include <algorithm>

#include "model/cpp_structure.h"
#include "resolve/layout/steps.h"
#include "support/path.h"

namespace assay::resolve {
namespace {

/// The same for a header and the source file beside it.
std::string unit_name(const File& file) {
  return path_in(parent_folder(file.path), stem(file.path));
}

bool is_own_cpp(const File& file) { return file.role == Role::kSource && file.facts.cpp; }

}  // namespace

void mark_test_support(Tree& tree, const config::Setting& layout, const SureIncludes& includes) {
  const std::vector<std::string> frameworks = layout["test_headers"].strings();
  StringMap<std::string> framework_of;
  for (const File& file : tree.files) {
    if (!is_own_cpp(file)) continue;
    for (const Include& include : file.facts.cpp->includes) {
      const auto names_it = [&](const std::string& path) {
        return is_under(include.spelling, path);
      };
      if (include.guard == 0 && std::ranges::any_of(frameworks, names_it))
        framework_of.emplace(unit_name(file), include.spelling);
    }
  }
  // A library's header may include a framework only to befriend its tests.
  StringSet used;
  for (FileId id = 0; id < tree.files.size() && !framework_of.empty(); ++id) {
    const File& file = tree.files[id];
    if (!is_own_cpp(file)) continue;
    const bool is_library = !framework_of.contains(unit_name(file));
    for (const FileId target : includes[id]) {
      const File& header = tree.files[target];
      if (is_library) {
        used.insert(unit_name(header));
      } else if (stem(header.path) == stem(file.path) && unit_name(header) != unit_name(file)) {
        used.insert(unit_name(file));
      }
    }
  }
  for (File& file : tree.files) {
    if (!is_own_cpp(file)) continue;
    const auto framework = framework_of.find(unit_name(file));
    if (framework == framework_of.end() || used.contains(framework->first)) continue;
    file.role = Role::kTest;
    file.role_reason = "built on " + framework->second + ", and no source file includes it";
  }
}

}  // namespace assay::resolve
