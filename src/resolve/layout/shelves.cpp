#include <algorithm>
#include <map>
#include <set>

#include "resolve/layout/steps.h"
#include "support/path.h"

namespace assay::resolve {
namespace {

/// What a folder holds that is not known to be a copy.
struct Remainder {
  int files = 0;
  bool uses_own_code = false;  ///< From outside the folder.
};

std::map<std::string_view, Remainder> find_remainders(const Tree& tree,
                                                      const SureIncludes& includes) {
  std::map<std::string_view, Remainder> remainders;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    if (!is_unmarked_code(tree.files[id])) continue;
    for (const std::string_view folder : folders_of(tree, tree.files[id].path)) {
      Remainder& remainder = remainders[folder];
      ++remainder.files;
      remainder.uses_own_code |= std::ranges::any_of(includes[id], [&](FileId target) {
        const File& header = tree.files[target];
        return header.role == Role::kSource && !is_under(header.path, folder);
      });
    }
  }
  return remainders;
}

}  // namespace

void mark_shelved_copies(Tree& tree, const SureIncludes& includes) {
  // A submodule often lies in a folder of its own, beside the recipe that builds it.
  std::set<std::string_view> recipes;
  std::set<std::string_view> copies;
  for (const Gitlink& link : tree.gitlinks) {
    copies.insert(link.path);
    if (is_under(link.path, tree.subfolder)) recipes.insert(parent_folder(link.path));
  }
  for (const File& file : tree.files) {
    if (file.facts.cpp && !file.copy_root.empty() && file.copy_root != file.path)
      copies.insert(file.copy_root);
  }
  copies.insert(recipes.begin(), recipes.end());
  const std::map<std::string_view, Remainder> remainders = find_remainders(tree, includes);
  std::map<std::string_view, int> copies_in;
  std::map<std::string_view, int> others_in;
  for (const std::string_view copy : copies) ++copies_in[parent_folder(copy)];
  for (const auto& [folder, remainder] : remainders)
    others_in[parent_folder(folder)] += copies.contains(folder) ? 0 : 1;
  const auto files = std::ranges::count_if(tree.files, is_unmarked_code);
  StringMap<std::string> shelved;
  for (const auto& [folder, remainder] : remainders) {
    constexpr int kLeastCopies = 4;
    const std::string_view shelf = parent_folder(folder);
    if (shelf != tree.subfolder &&
        copies_in[shelf] >= std::max(kLeastCopies, 2 * others_in[shelf]) &&
        int64_t{3} * remainders.at(shelf).files < files && !remainder.uses_own_code)
      shelved.emplace(folder, "lies in " + std::string(shelf) + ", which mostly holds copies");
  }
  // Headers beside a submodule are its configuration, and no further project.
  for (File& file : tree.files) {
    for (const std::string_view folder : folders_of(tree, file.path)) {
      const auto reason = shelved.find(folder);
      if (reason == shelved.end() || !recipes.contains(folder) || !file.facts.cpp ||
          !file.is_hand_written())
        continue;
      file.role = Role::kVendored;
      file.role_reason = reason->second;
    }
  }
  std::erase_if(shelved, [&](const auto& entry) { return recipes.contains(entry.first); });
  mark_copies(tree, shelved);
}

}  // namespace assay::resolve
