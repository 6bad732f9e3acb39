#include <algorithm>

#include "link/code/steps.h"
#include "model/code_marks.h"
#include "support/path.h"

namespace assay::link {
namespace {

constexpr Table kSingleton{"singleton", "file_id,line,name,accessor,users,is_registry"};

Mentions find_static_callers(const Tree& tree) {
  Mentions callers;
  for (const FileId id : parsed_files(tree)) {
    if (tree.files[id].role != Role::kSource) continue;
    for (const std::string& call : tree.files[id].facts.marks->static_calls) {
      callers[call].push_back(id);
    }
  }
  return callers;
}

}  // namespace

void add_singletons(const Context& context, Rows& rows) {
  const Tree& tree = context.tree;
  const Vocabulary registries(context.config, "registries");
  Mentions callers = find_static_callers(tree);
  Reach includers = Reach::backwards(*context.includes);
  for (const FileId home : parsed_files(tree)) {
    const File& file = tree.files[home];
    if (file.role != Role::kSource || !is_header(file.path)) continue;
    int last_owner = -1;
    for (const int index : file.facts.marks->singleton_accessors) {
      const Symbol& accessor = file.facts.cpp->symbols[index];
      if (accessor.parent == last_owner) continue;
      last_owner = accessor.parent;
      const Symbol& type = file.facts.cpp->symbols[accessor.parent];
      const auto users =
          std::ranges::count_if(callers[type.name + "::" + accessor.name], [&](FileId user) {
            return stem(tree.files[user].path) != stem(file.path) && includers.reaches(home, user);
          });
      rows.add(kSingleton, home, type.line, type.qualified_name, accessor.name, users,
               !registries.find_in(type.name).empty());
    }
  }
}

}  // namespace assay::link
