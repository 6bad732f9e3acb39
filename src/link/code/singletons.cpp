#include <algorithm>

#include "link/code/steps.h"
#include "model/code_marks.h"
#include "support/path.h"

namespace assay::link {
namespace {

constexpr Table kSingleton{"singleton", "file_id,line,name,accessor,users,is_registry"};

/// Calls visit(file, class, accessor) once for each singleton in a source header.
void for_each_singleton(const Tree& tree, auto visit) {
  for (const FileId id : parsed_files(tree)) {
    const File& file = tree.files[id];
    if (file.role != Role::kSource || !is_header(file.path)) continue;
    const std::vector<Symbol>& symbols = file.facts.cpp->symbols;
    int last_owner = -1;
    for (const int index : file.facts.marks->singleton_accessors) {
      const Symbol& accessor = symbols[index];
      if (accessor.parent != last_owner) visit(id, symbols[accessor.parent], accessor);
      last_owner = accessor.parent;
    }
  }
}

}  // namespace

void want_singleton_names(const Tree& tree, Mentions& mentions) {
  for_each_singleton(tree, [&](FileId, const Symbol& type, const Symbol& accessor) {
    mentions.try_emplace(type.name);
    mentions.try_emplace(accessor.name);
  });
}

void add_singletons(const Context& context, const Mentions& mentions, Rows& rows) {
  const Tree& tree = context.tree;
  const Vocabulary registries(context.config, "registries");
  Reach includers = Reach::backwards(*context.includes);
  for_each_singleton(tree, [&](FileId home, const Symbol& type, const Symbol& accessor) {
    const std::vector<FileId>& callers = mentions.at(accessor.name);
    const auto users = std::ranges::count_if(mentions.at(type.name), [&](FileId user) {
      const File& file = tree.files[user];
      return file.role == Role::kSource && stem(file.path) != stem(tree.files[home].path) &&
             std::ranges::binary_search(callers, user) && includers.reaches(home, user);
    });
    rows.add(kSingleton, home, type.line, type.qualified_name, accessor.name, users,
             !registries.find_in(type.name).empty());
  });
}

}  // namespace assay::link
