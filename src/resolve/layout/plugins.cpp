#include "resolve/layout/plugins.h"

#include <algorithm>
#include <map>

#include "model/cpp_structure.h"
#include "resolve/layout/claims.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

/// A bare name, such as "utils.h", may mean a header of the copy that the tree lacks.
bool includes_by_path(const File& file, const File& header) {
  return std::ranges::any_of(file.facts.cpp->includes, [&](const Include& include) {
    return contains(include.spelling, "/") && path_ends_with(header.path, include.spelling);
  });
}

bool names_other_holder(const File& file, const StringSet& own_holders) {
  return file.facts.provenance &&
         std::ranges::any_of(file.facts.provenance->notices, [&](const LegalNotice& notice) {
           return !notice.holders.empty() && !own_holders.contains(notice.holders.front());
         });
}

struct Dependence {
  int files = 0;
  int users = 0;  ///< Those that include the project's code, or a file that does.
  bool has_other_holder = false;
};

}  // namespace

Plugins::Plugins(const Tree& tree, const SureIncludes& includes,
                 const std::vector<std::string_view>& copies, const StringSet& own_holders) {
  std::vector<bool> uses_project(tree.files.size());
  std::set<std::string_view> needed;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    for (const FileId target : includes[id]) {
      const File& header = tree.files[target];
      if (copies[id].empty()) {
        if (!copies[target].empty()) needed.insert(copies[target]);
      } else if (copies[target].empty() && header.role == Role::kSource &&
                 !is_only_macros(header) && includes_by_path(tree.files[id], header)) {
        uses_project[id] = true;
      }
    }
  }
  std::map<std::string_view, Dependence> folders;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    const File& file = tree.files[id];
    if (copies[id].empty() || !file.facts.cpp || needed.contains(copies[id])) continue;
    Dependence& folder = folders[parent_folder(file.path)];
    const auto is_user = [&](FileId one) -> bool { return uses_project[one]; };
    ++folder.files;
    folder.users += is_user(id) || std::ranges::any_of(includes[id], is_user) ? 1 : 0;
    folder.has_other_holder |= names_other_holder(file, own_holders);
  }
  for (const auto& [folder, in] : folders) {
    if (in.has_other_holder || in.users < 2 || 3 * in.users < 2 * in.files) continue;
    folders_.insert(folder);
    for (std::string_view above = folder; !above.empty(); above = parent_folder(above))
      around_.insert(above);
  }
  for (FileId id = 0; id < tree.files.size() && !folders_.empty(); ++id) {
    if (!copies[id].empty() && tree.files[id].facts.cpp && !around_.contains(copies[id]))
      shelves_of_copies_.insert(parent_folder(copies[id]));
  }
}

std::string_view Plugins::copy_around(const File& file, std::string_view copy) const {
  const std::string_view shelf = parent_folder(copy);
  if (folders_.contains(parent_folder(file.path))) return {};
  // Scripts have no includes to go by, and are what all the C++ beside them is.
  if (!file.facts.cpp && around_.contains(shelf) && !shelves_of_copies_.contains(shelf)) return {};
  const std::string_view path = file.path;
  while (around_.contains(copy)) copy = path.substr(0, path.find('/', copy.size() + 1));
  return copy;
}

}  // namespace assay::resolve
