#include "analyze/code/classes.h"

#include <algorithm>
#include <span>
#include <tuple>
#include <unordered_map>

#include "model/code_marks.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

/// A name with more definitions than this resolves only within a file.
constexpr size_t kMaxNamesakes = 200;

void add_classes(const File& file, FileId id, std::vector<Class>& classes) {
  const std::vector<Symbol>& symbols = file.facts.cpp->symbols;
  std::unordered_map<int, size_t> by_symbol;
  for (int i = 0; i < static_cast<int>(symbols.size()); ++i) {
    const Symbol& symbol = symbols[i];
    if (symbol.is_record() && symbol.has(Symbol::kDefinition) && is_identifier(symbol.name)) {
      by_symbol[i] = classes.size();
      const bool is_nested =
          symbol.parent >= 0 && symbols[symbol.parent].kind != SymbolKind::kNamespace;
      classes.push_back({.file = id, .symbol = &symbol, .is_nested = is_nested});
    } else if (symbol.kind == SymbolKind::kMethod || symbol.kind == SymbolKind::kField) {
      const auto owner = by_symbol.find(symbol.parent);
      if (owner == by_symbol.end()) continue;
      classes[owner->second].members.push_back(&symbol);
      classes[owner->second].complexity += symbol.complexity;
    }
  }
  for (const ClassNote& note : file.facts.marks->class_notes) {
    const auto owner = by_symbol.find(note.symbol);
    if (owner == by_symbol.end()) continue;
    classes[owner->second].has_member_macro = note.has_member_macro;
    classes[owner->second].has_parameter_base = note.has_parameter_base;
  }
}

/// Looks names up as a compiler would, among the types that a file sees.
class TypeNames {
 public:
  TypeNames(const Context& context, const std::vector<Class>& classes) : reach_(*context.includes) {
    for (size_t i = 0; i < classes.size(); ++i) {
      by_name_[classes[i].symbol->name].push_back({classes[i].file, classes[i].symbol, i});
    }
    for (const FileId id : resolve::parsed_files(context.tree)) {
      for (const Symbol& symbol : context.tree.files[id].facts.cpp->symbols) {
        if (symbol.kind != SymbolKind::kTypeAlias) continue;
        const auto entry = by_name_.find(symbol.name);
        if (entry != by_name_.end()) entry->second.push_back({id, &symbol, std::nullopt});
      }
    }
    for (auto& [name, types] : by_name_) {
      std::ranges::sort(types, {},
                        [](const Type& type) { return std::tie(type.file, type.symbol); });
    }
  }

  /// The class that `written` means where `user` is declared.
  std::optional<size_t> resolve(std::string_view written, FileId file, const Symbol& user) {
    const bool is_absolute = written.starts_with("::");
    if (is_absolute) written.remove_prefix(2);
    const std::vector<const Type*> visible = visible_types(written, file, user);
    std::string_view scope = is_absolute ? "" : resolve::outer_scope(user.qualified_name);
    for (bool is_last = visible.empty(); !is_last; scope = resolve::outer_scope(scope)) {
      is_last = scope.empty();
      std::vector<const Type*> found = visible;
      std::erase_if(found, [&](const Type* type) {
        const std::string_view name = type->symbol->qualified_name;
        return name.size() != written.size() + (is_last ? 0 : scope.size() + 2) ||
               !name.starts_with(scope);
      });
      if (!found.empty()) return only_class(found);
    }
    // No scope around the user has it, so a using-directive or -declaration brought it in.
    return is_absolute ? std::nullopt : only_class(visible);
  }

 private:
  struct Type {
    FileId file;
    const Symbol* symbol;
    std::optional<size_t> class_id;  ///< Nothing for an alias.
  };

  std::vector<const Type*> visible_types(std::string_view written, FileId file,
                                         const Symbol& user) {
    const auto entry = by_name_.find(last_name_part(written));
    if (entry == by_name_.end()) return {};
    std::span<const Type> types = entry->second;
    if (types.size() > kMaxNamesakes)
      types = std::ranges::equal_range(types, file, {}, &Type::file);
    std::vector<const Type*> visible;
    for (const Type& type : types.first(std::min(types.size(), kMaxNamesakes))) {
      const std::string_view name = type.symbol->qualified_name;
      if (!name.ends_with(written) || type.symbol == &user) continue;
      if (name.size() > written.size() && name[name.size() - written.size() - 1] != ':') continue;
      const bool is_seen =
          type.file == file ? type.symbol->line <= user.line : reach_.reaches(file, type.file);
      if (is_seen) visible.push_back(&type);
    }
    return visible;
  }

  /// Of a template and its specialisations in one file, the first stands for all.
  static std::optional<size_t> only_class(const std::vector<const Type*>& types) {
    if (types.empty()) return std::nullopt;
    const Type& first = *types.front();
    const bool is_one = std::ranges::all_of(types, [&](const Type* type) {
      return type->file == first.file && type->symbol->guard == first.symbol->guard &&
             type->symbol->qualified_name == first.symbol->qualified_name;
    });
    return is_one ? first.class_id : std::nullopt;
  }

  resolve::IncludeReach reach_;
  std::unordered_map<std::string_view, std::vector<Type>> by_name_;
};

void mark_specialised(std::vector<Class>& classes) {
  std::unordered_map<std::string_view, int> definitions;
  for (const Class& type : classes) {
    if (type.symbol->has(Symbol::kTemplate)) ++definitions[type.symbol->qualified_name];
  }
  for (Class& type : classes) {
    type.is_specialised =
        type.symbol->has(Symbol::kTemplate) && definitions[type.symbol->qualified_name] > 1;
  }
}

void add_outside_methods(const Tree& tree, TypeNames& names, std::vector<Class>& classes) {
  for (const FileId id : resolve::parsed_files(tree)) {
    const std::vector<Symbol>& symbols = tree.files[id].facts.cpp->symbols;
    std::string_view owner_name;
    std::optional<size_t> owner;
    for (const Symbol& symbol : symbols) {
      if (symbol.kind != SymbolKind::kMethod || !symbol.has(Symbol::kDefinition)) continue;
      if (symbol.parent >= 0 && symbols[symbol.parent].is_record()) continue;
      if (resolve::outer_scope(symbol.qualified_name) != owner_name) {
        owner_name = resolve::outer_scope(symbol.qualified_name);
        owner = names.resolve(owner_name, id, symbol);
      }
      if (owner) classes[*owner].complexity += symbol.complexity;
    }
  }
}

}  // namespace

bool Class::has_member(Symbol::Flag flag) const {
  return std::ranges::any_of(members, [&](const Symbol* member) { return member->has(flag); });
}

std::vector<Class> find_classes(const Context& context) {
  const Tree& tree = context.tree;
  std::vector<Class> classes;
  for (const FileId id : resolve::parsed_files(tree)) add_classes(tree.files[id], id, classes);
  mark_specialised(classes);
  TypeNames names(context, classes);
  for (Class& derived : classes) {
    for (const BaseClass& written : derived.symbol->bases) {
      const auto base = derived.has_parameter_base
                            ? std::nullopt
                            : names.resolve(written.name, derived.file, *derived.symbol);
      derived.bases.push_back(base);
      if (base && tree.files[derived.file].role == Role::kSource) ++classes[*base].subclasses;
    }
  }
  add_outside_methods(tree, names, classes);
  return classes;
}

}  // namespace assay::analyze
