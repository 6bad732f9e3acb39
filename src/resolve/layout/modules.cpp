#include <algorithm>

#include "resolve/layout/layout.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

/// A folder with more of the source files than this is the project, and not one of its modules.
constexpr double kDominantShare = 0.6;

class ModuleMap {
 public:
  ModuleMap(const Tree& tree, const config::Config& config)
      : root_(tree.subfolder),
        declared_(config["modules"].strings()),
        containers_(name_set(config["layout"]["container_folders"])),
        private_folders_(name_set(config["layout"]["private_folders"])) {
    for (std::string& glob : declared_) {
      if (glob.ends_with('/')) glob.pop_back();
    }
    for (const File& file : tree.files) {
      if (file.role != Role::kSource || !is_c_family(file.language) || is_header(file.path))
        continue;
      unit_folders_.emplace(parent_folder(file.path));
    }
    for (const File& file : tree.files) {
      if (file.role != Role::kSource || !is_c_family(file.language)) continue;
      const std::string home = home_of(parent_folder(file.path));
      for (std::string_view folder = home;; folder = parent_folder(folder)) {
        ++sources_under_[std::string(folder)];
        if (folder.empty()) break;
      }
    }
  }

  std::string module_of(std::string_view folder) const {
    if (const auto declared = declared_module(folder); !declared.empty())
      return std::string(declared);
    const std::string home = home_of(folder);
    if (const auto declared = declared_module(home); !declared.empty())
      return std::string(declared);
    std::string_view module = root_;
    while (module.size() < home.size() && (module == root_ || holds_modules(module))) {
      const std::string_view child =
          std::string_view(home).substr(0, home.find('/', module.size() + 1));
      if (module != root_ && private_folders_.contains(to_lower(file_name(child)))) break;
      module = child;
    }
    return module.empty() ? "." : std::string(module);
  }

 private:
  /// The deepest folder above or at `folder` that a glob of `modules` names.
  std::string_view declared_module(std::string_view folder) const {
    for (; !folder.empty(); folder = parent_folder(folder)) {
      for (const std::string& glob : declared_) {
        if (matches_glob(folder, glob) && !matches_glob(parent_folder(folder), glob)) return folder;
      }
    }
    return {};
  }

  /// Public headers belong with their sources: include/lib/io/ goes with src/lib/io/ or src/io/.
  std::string home_of(std::string_view folder) const {
    const std::string include = *resolve_path(root_, "include");
    if (!is_under(folder, include)) return std::string(folder);
    const std::string_view below = folder.substr(include.size());
    const std::string_view below_project = below.substr(std::min(below.find('/', 1), below.size()));
    for (const std::string_view rest : {below, below_project}) {
      for (const char* sources : {"src", "lib", "source", "."}) {
        const std::string candidate = *resolve_path(root_, sources + std::string(rest));
        if (candidate != root_ && unit_folders_.contains(candidate)) return candidate;
      }
    }
    return std::string(folder);
  }

  int sources_under(std::string_view folder) const {
    const auto found = sources_under_.find(folder);
    return found == sources_under_.end() ? 0 : found->second;
  }

  bool holds_modules(std::string_view folder) const {
    const bool is_container =
        parent_folder(folder) == root_ && containers_.contains(to_lower(file_name(folder)));
    return is_container || sources_under(folder) > kDominantShare * sources_under(root_);
  }

  std::string root_;
  std::vector<std::string> declared_;
  StringSet containers_;
  StringSet private_folders_;
  StringSet unit_folders_;
  StringMap<int> sources_under_;
};

}  // namespace

void assign_modules(Tree& tree, const config::Config& config) {
  const ModuleMap map(tree, config);
  StringMap<std::string> by_folder;
  for (File& file : tree.files) {
    if (!file.module.empty()) continue;
    const auto [known, is_new] = by_folder.try_emplace(std::string(parent_folder(file.path)));
    if (is_new) known->second = map.module_of(known->first);
    file.module = known->second;
  }
  const std::string top = tree.subfolder.empty() ? "." : tree.subfolder;
  tree.module_parents[top];
  for (const auto& entry : by_folder) tree.module_parents[entry.second];
  for (auto& [module, parent] : tree.module_parents) {
    if (module == top) continue;
    std::string_view folder = parent_folder(module);
    while (!folder.empty() && !tree.module_parents.contains(folder)) folder = parent_folder(folder);
    parent = folder.empty() ? top : folder;
  }
}

}  // namespace assay::resolve
