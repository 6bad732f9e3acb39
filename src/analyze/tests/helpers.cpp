#include "analyze/tests/helpers.h"

#include <algorithm>

#include "model/cpp_tests.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::analyze::tests {

bool serves_tests(const File& file) {
  return file.role == Role::kTest ||
         (file.role == Role::kSource && contains(to_lower(file_name(file.path)), "test"));
}

bool has_body(const Symbol& symbol) {
  return symbol.kind == SymbolKind::kMacro ||
         ((symbol.is_callable() || symbol.is_record()) && symbol.has(Symbol::kDefinition) &&
          !symbol.has(Symbol::kMacroHead));
}

Helpers::Helpers(const Context& context) : tree_(context.tree), graph_(*context.symbols) {
  for (FileId id = 0; id < tree_.files.size(); ++id) {
    const File& file = tree_.files[id];
    if (!file.facts.cpp || !file.facts.cpp_tests || !serves_tests(file)) continue;
    if (is_header(file.path) || file.facts.cpp_tests->bodies.empty()) add_file(id, shared_);
  }
}

void Helpers::add_file(FileId file, Index& index) const {
  for (SymbolId id = {file, 0}; id.symbol < std::ssize(tree_.files[file].facts.cpp->symbols);
       ++id.symbol) {
    if (!has_body(id.in(tree_))) continue;
    index.by_declaration[graph_.first_declaration(id)].push_back(id);
    // An Objective-C method is listed under the first word of its selector.
    const std::string_view name = id.in(tree_).name;
    index.by_name[name.substr(0, name.find(':'))].push_back(id);
  }
}

void Helpers::enter(FileId file) {
  file_ = file;
  own_ = {};
  add_file(file, own_);
  own_overriders_.clear();
  for (const resolve::Overriding& one : graph_.files[file].overrides) {
    if (serves_tests(tree_.files[one.overridden.file]))
      own_overriders_.emplace(one.overridden, SymbolId{file, one.method});
  }
}

std::vector<SymbolId> Helpers::definitions_of(SymbolId declared) const {
  for (const Index* index : {&own_, &shared_}) {
    const auto found = index->by_declaration.find(declared);
    if (found != index->by_declaration.end()) return found->second;
  }
  return {};
}

std::vector<SymbolId> Helpers::run_by(const resolve::Reference& use) const {
  const Symbol& target = use.target.in(tree_);
  if (use.target.file != file_ && !serves_tests(tree_.files[use.target.file]) &&
      !own_.by_declaration.contains(use.target)) {
    return {};
  }
  std::vector<SymbolId> found = definitions_of(use.target);
  // Any of the overloads may be meant, and any branch of an #if may give the macro.
  if (!use.is_exact || target.kind == SymbolKind::kMacro) {
    for (const SymbolId other : candidates(target.name)) {
      const SymbolId first = graph_.first_declaration(other);
      if (first != use.target && first.file == use.target.file &&
          first.in(tree_).qualified_name == target.qualified_name) {
        found.push_back(other);
      }
    }
  }
  if (target.kind == SymbolKind::kTypeAlias) {
    const std::vector<SymbolId> meant = graph_.lineage(use.target);
    if (meant.size() > 1) found = definitions_of(meant[1]);
  }
  for (auto [at, end] = own_overriders_.equal_range(use.target); at != end; ++at)
    std::ranges::copy(definitions_of(at->second), std::back_inserter(found));
  return found;
}

const std::vector<SymbolId>& Helpers::candidates(std::string_view name) const {
  static const std::vector<SymbolId> kNone;
  const std::vector<SymbolId>* found = own_.by_name.find(name);
  if (found == nullptr) found = shared_.by_name.find(name);
  return found != nullptr ? *found : kNone;
}

}  // namespace assay::analyze::tests
