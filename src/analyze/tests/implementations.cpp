#include "analyze/tests/implementations.h"

#include <algorithm>

#include "analyze/registrations/registrations.h"
#include "resolve/symbols/name_table.h"
#include "support/text.h"

namespace assay::analyze::tests {
namespace {

bool may_implement(const Symbol& symbol) {
  return symbol.is_record() ? symbol.has(Symbol::kDefinition)
                            : symbol.is_callable() && !symbol.has(Symbol::kConstructor);
}

/// The functions and classes that one file uses or declares, by name and line.
class NamesInFile {
 public:
  NamesInFile(const Context& context, FileId file) {
    const resolve::FileReferences& own = context.symbols->files[file];
    const auto add = [&](SymbolId id, int line) {
      const Symbol& symbol = id.in(context.tree);
      if (may_implement(symbol)) all_.emplace(std::pair(std::string_view(symbol.name), line), id);
    };
    for (const resolve::Reference& use : own.references) add(use.target, use.line);
    for (int i = 0; i < std::ssize(own.first_declarations); ++i)
      add(own.first_declarations[i], SymbolId{file, i}.in(context.tree).line);
  }

  /// The first from that line on, else the last before it.
  std::optional<SymbolId> near(std::string_view name, int line) const {
    auto found = all_.lower_bound({name, line});
    if (found != all_.end() && found->first.first == name) return found->second;
    if (found != all_.begin() && (--found)->first.first == name) return found->second;
    return std::nullopt;
  }

 private:
  std::map<std::pair<std::string_view, int>, SymbolId> all_;
};

std::optional<SymbolId> with_qualified_name(const Context& context, std::string_view name) {
  for (const SymbolId id : context.symbols->names->declarations(last_name_part(name))) {
    const SymbolId first = context.symbols->first_declaration(id);
    const Symbol& symbol = first.in(context.tree);
    if (may_implement(symbol) && !symbol.has(Symbol::kInternal) && symbol.qualified_name == name)
      return first;
  }
  return std::nullopt;
}

}  // namespace

Implementations find_implementations(const Linker& linker) {
  const Context& context = linker.context;
  Implementations found;
  std::map<FileId, std::vector<size_t>> by_file;
  for (size_t i = 0; i < context.registrations->all.size(); ++i) {
    const Registration& one = context.registrations->all[i];
    if (!one.implementation.empty()) by_file[one.file].push_back(i);
  }
  // A macro may put the namespace before the name, or the name may stand in a list.
  StringMap<std::vector<TargetId>> unwritten;
  for (const auto& [file, positions] : by_file) {
    const NamesInFile names(context, file);
    for (const size_t i : positions) {
      const Registration& one = context.registrations->all[i];
      const TargetId target = linker.targets.of_registration(i);
      if (const auto symbol = names.near(bare_name(one.implementation), one.line)) {
        found.emplace_back(target, *symbol);
        continue;
      }
      const std::string whole = one.implementation.substr(0, one.implementation.find('<'));
      unwritten[whole.substr(whole.starts_with("::") ? 2 : 0)].push_back(target);
    }
  }
  for (const auto& [name, targets] : unwritten) {
    if (const std::optional<SymbolId> id = with_qualified_name(context, name)) {
      for (const TargetId target : targets) found.emplace_back(target, *id);
    }
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

}  // namespace assay::analyze::tests
