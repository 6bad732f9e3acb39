#include <algorithm>
#include <map>
#include <utility>

#include "analyze/code/steps.h"
#include "model/code_marks.h"
#include "support/path.h"
#include "tables/code.h"

namespace assay::analyze {
namespace {

resolve::Mentions find_static_callers(const Tree& tree) {
  resolve::Mentions callers;
  for (const FileId id : resolve::parsed_files(tree)) {
    if (tree.files[id].role != Role::kSource) continue;
    for (const std::string& call : tree.files[id].facts.marks->static_calls) {
      callers[call].push_back(id);
    }
  }
  return callers;
}

struct Singleton {
  FileId home = 0;
  const Symbol* type = nullptr;
  const Symbol* accessor = nullptr;
  /// The files that see the class and write `Class::accessor()`.
  std::vector<FileId> callers;

  std::string call() const { return type->name + "::" + accessor->name; }
  bool is_named_in_full(const File& caller) const {
    const std::string full_call = "::" + type->qualified_name + "::" + accessor->name;
    return std::ranges::any_of(caller.facts.marks->static_calls, [&](const std::string& written) {
      return written != call() && full_call.ends_with("::" + written);
    });
  }
};

std::vector<Singleton> find_singletons(const Context& context) {
  resolve::Mentions callers = find_static_callers(context.tree);
  resolve::Reach includers = resolve::Reach::backwards(*context.includes);
  std::vector<Singleton> singletons;
  for (const FileId home : resolve::parsed_files(context.tree)) {
    const File& file = context.tree.files[home];
    if (file.role != Role::kSource || !is_header(file.path)) continue;
    int last_owner = -1;
    for (const int index : file.facts.marks->singleton_accessors) {
      const Symbol& accessor = file.facts.cpp->symbols[index];
      if (std::exchange(last_owner, accessor.parent) == accessor.parent) continue;
      Singleton singleton{home, &file.facts.cpp->symbols[accessor.parent], &accessor, {}};
      for (const FileId caller : callers[singleton.call()]) {
        if (includers.reaches(home, caller)) singleton.callers.push_back(caller);
      }
      singletons.push_back(std::move(singleton));
    }
  }
  return singletons;
}

}  // namespace

void add_singletons(const Context& context, Rows& rows) {
  const Tree& tree = context.tree;
  const resolve::CodeVocabulary registries(context.config, "registries");
  const std::vector<Singleton> singletons = find_singletons(context);
  // A file that sees two singletons of one name may mean either, unless it writes the namespace.
  std::map<std::pair<std::string, FileId>, int> meanings;
  for (const Singleton& singleton : singletons) {
    for (const FileId caller : singleton.callers) ++meanings[{singleton.call(), caller}];
  }
  for (const Singleton& singleton : singletons) {
    const auto users = std::ranges::count_if(singleton.callers, [&](FileId caller) {
      const File& file = tree.files[caller];
      return (meanings[{singleton.call(), caller}] == 1 || singleton.is_named_in_full(file)) &&
             stem(file.path) != stem(tree.files[singleton.home].path);
    });
    const Symbol& type = *singleton.type;
    rows.add(table::Singleton{.line = type.line,
                              .name = type.qualified_name,
                              .accessor = singleton.accessor->name,
                              .users = users,
                              .is_registry = !registries.find_in(type.name).empty(),
                              .file_id = singleton.home});
  }
}

}  // namespace assay::analyze
