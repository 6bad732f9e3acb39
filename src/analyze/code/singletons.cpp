#include <map>
#include <set>
#include <utility>

#include "analyze/code/steps.h"
#include "model/code_marks.h"
#include "resolve/symbols/symbol_graph.h"
#include "support/path.h"
#include "tables/code.h"

namespace assay::analyze {
namespace {

/// The source files that call each singleton's accessor, apart from the singleton's own.
std::map<resolve::SymbolId, std::set<FileId>> users_of_accessors(const Context& context) {
  const Tree& tree = context.tree;
  std::map<resolve::SymbolId, std::set<FileId>> users;
  for (const FileId home : resolve::parsed_files(tree)) {
    const File& file = tree.files[home];
    if (file.role != Role::kSource || !is_header(file.path)) continue;
    int last_owner = -1;
    for (const int accessor : file.facts.marks->singleton_accessors) {
      const int owner = file.facts.cpp->symbols[accessor].parent;
      if (std::exchange(last_owner, owner) != owner) users.try_emplace({home, accessor});
    }
  }
  for (const FileId id : resolve::parsed_files(tree)) {
    if (tree.files[id].role != Role::kSource) continue;
    for (const resolve::Reference& use : context.symbols->files[id].references) {
      const auto entry = use.use == resolve::UseKind::kCall ? users.find(use.target) : users.end();
      if (entry != users.end() &&
          stem(tree.files[id].path) != stem(tree.files[use.target.file].path)) {
        entry->second.insert(id);
      }
    }
  }
  return users;
}

}  // namespace

void add_singletons(const Context& context, Rows& rows) {
  const resolve::CodeVocabulary registries(context.config, "registries");
  for (const auto& [id, users] : users_of_accessors(context)) {
    const Symbol& accessor = id.in(context.tree);
    const resolve::SymbolId owner{id.file, accessor.parent};
    const Symbol& type = owner.in(context.tree);
    rows.add(table::Singleton{.line = type.line,
                              .name = type.qualified_name,
                              .accessor = accessor.name,
                              .users = users.size(),
                              .is_registry = !registries.find_in(type.name).empty(),
                              .file_id = id.file});
  }
}

}  // namespace assay::analyze
