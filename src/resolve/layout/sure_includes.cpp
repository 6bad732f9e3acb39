#include "model/cpp_structure.h"
#include "resolve/layout/steps.h"
#include "support/path.h"

namespace assay::resolve {

SureIncludes find_sure_includes(const Tree& tree) {
  constexpr FileId kSeveral = ~FileId{0};
  std::unordered_map<std::string_view, FileId> by_ending;
  for (FileId id = 0; id < tree.files.size(); ++id) {
    if (!tree.files[id].facts.cpp) continue;
    for (std::string_view rest = tree.files[id].path;; rest.remove_prefix(rest.find('/') + 1)) {
      if (const auto [entry, is_new] = by_ending.emplace(rest, id); !is_new)
        entry->second = kSeveral;
      if (rest.find('/') == std::string_view::npos) break;
    }
  }
  SureIncludes includes(tree.files.size());
  for (FileId id = 0; id < tree.files.size(); ++id) {
    const File& file = tree.files[id];
    if (!file.facts.cpp) continue;
    for (const Include& include : file.facts.cpp->includes) {
      if (include.angled && parent_folder(include.spelling).empty()) continue;
      const auto beside = resolve_path(parent_folder(file.path), include.spelling);
      const auto found = by_ending.find(include.spelling);
      if (const auto target = beside ? tree.find(*beside) : std::nullopt) {
        includes[id].push_back(*target);
      } else if (found != by_ending.end() && found->second != kSeveral) {
        includes[id].push_back(found->second);
      }
    }
  }
  return includes;
}

}  // namespace assay::resolve
