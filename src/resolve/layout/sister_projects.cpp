// Copies of another project of the same holder, which no notice's name gives away.

#include <algorithm>
#include <map>

#include "model/cpp_structure.h"
#include "resolve/layout/claims.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

std::string_view stated_terms(const File& file) {
  for (const LegalNotice& notice : file.facts.provenance->notices) {
    if (is_one_of(notice.terms, {"apache", "bsd", "mit", "gpl"})) return notice.terms;
  }
  return {};
}

/// A nested folder with an include/ of its own.
struct NestedTree {
  int files = 0;
  std::map<std::string_view, int> terms;
  bool knows_project = false;
};

std::map<std::string_view, NestedTree> find_nested_trees(const Tree& tree) {
  std::map<std::string_view, NestedTree> nested;
  for (const File& file : tree.files) {
    const size_t end = file.path.rfind("/include/");
    if (end == std::string::npos || file.role != Role::kSource || !may_be_copy(file)) continue;
    const std::string_view folder = std::string_view(file.path).substr(0, end);
    if (folder.size() > tree.subfolder.size() && parent_folder(folder) != tree.subfolder)
      nested.try_emplace(folder);
  }
  return nested;
}

bool is_included_from_outside(const Tree& tree, const SureIncludes& includes,
                              std::string_view folder) {
  const auto is_inside = [&](FileId id) { return is_under(tree.files[id].path, folder); };
  for (FileId id = 0; id < tree.files.size(); ++id) {
    if (!is_inside(id) && std::ranges::any_of(includes[id], is_inside)) return true;
  }
  return false;
}

}  // namespace

void mark_sister_projects(Tree& tree, const SureIncludes& includes) {
  const std::string self = project_name(tree);
  std::map<std::string_view, NestedTree> nested = find_nested_trees(tree);
  if (self.empty() || nested.empty()) return;
  std::map<std::string_view, int> all_terms;
  int stating = 0;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    const File& file = tree.files[id];
    if (!may_be_copy(file)) continue;
    const std::string_view terms = stated_terms(file);
    ++all_terms[terms];
    stating += terms.empty() ? 0 : 1;
    for (const std::string_view folder : folders_of(tree, file.path)) {
      const auto found = nested.find(folder);
      if (found == nested.end()) continue;
      NestedTree& in = found->second;
      const auto is_inside = [&](FileId one) { return is_under(tree.files[one].path, folder); };
      ++in.files;
      ++in.terms[terms];
      in.knows_project = in.knows_project || !std::ranges::all_of(includes[id], is_inside) ||
                         contains(to_lower(file.facts.cpp->identifiers), self);
    }
  }
  constexpr int kLeastFiles = 10;
  constexpr int kOneIn = 10;
  StringMap<std::string> copies;
  for (const auto& [folder, in] : nested) {
    if (in.files < kLeastFiles || in.knows_project) continue;
    const auto [terms, count] =
        *std::ranges::max_element(in.terms, {}, [](const auto& entry) { return entry.second; });
    const int stating_outside = stating - in.files;
    if (!terms.empty() && kOneIn * (in.files - count) <= in.files &&
        stating_outside > 2 * in.files && kOneIn * (all_terms[terms] - count) < stating_outside &&
        is_included_from_outside(tree, includes, folder)) {
      copies.emplace(folder, std::string(folder) +
                                 " is a whole library on other terms, and never names the project");
    }
  }
  mark_copies(tree, copies);
}

}  // namespace assay::resolve
