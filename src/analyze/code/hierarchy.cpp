#include <algorithm>

#include "analyze/code/steps.h"
#include "support/text.h"
#include "tables/code.h"

namespace assay::analyze {
namespace {

/// Bases further up than this are not looked at, which also ends a cycle.
constexpr int kMaxDepth = 64;

/// In rising order of precedence between a class and its bases.
enum class Destructor : uint8_t { kPlain, kUnknown, kVirtual };

struct Inherited {
  int depth = 0;
  bool is_polymorphic = false;
  Destructor destructor = Destructor::kPlain;

  bool operator==(const Inherited&) const = default;
};

Inherited own_traits(const Class& type) {
  Inherited traits{.is_polymorphic = type.has_member(Symbol::kVirtual)};
  if (type.has_member_macro || std::ranges::count(type.bases, std::optional<size_t>()) > 0) {
    traits.destructor = Destructor::kUnknown;
  }
  for (const Symbol* member : type.members) {
    if (member->has(Symbol::kDestructor) && member->has(Symbol::kVirtual)) {
      traits.destructor = Destructor::kVirtual;
    }
  }
  return traits;
}

std::vector<Inherited> inherit(const std::vector<Class>& classes) {
  std::vector<Inherited> traits;
  traits.reserve(classes.size());
  for (const Class& type : classes) traits.push_back(own_traits(type));
  for (int round = 0; round < kMaxDepth; ++round) {
    const std::vector<Inherited> before = traits;
    for (size_t i = 0; i < classes.size(); ++i) {
      for (const auto base : classes[i].bases) {
        if (!base) continue;
        traits[i].depth = std::max(traits[i].depth, before[*base].depth + 1);
        traits[i].is_polymorphic = traits[i].is_polymorphic || before[*base].is_polymorphic;
        const Destructor handed_down =
            classes[*base].is_specialised ? Destructor::kUnknown : before[*base].destructor;
        traits[i].destructor = std::max(traits[i].destructor, handed_down);
      }
    }
    if (traits == before) break;
  }
  return traits;
}

std::string_view describe_destructor(const Class& type, Destructor inherited) {
  if (inherited == Destructor::kVirtual) return "virtual";
  if (inherited == Destructor::kUnknown) return {};
  // Such a class is destroyed through a method of its own, as in COM.
  const auto guards_deletion = [](const Symbol* member) {
    if (member->has(Symbol::kDestructor)) return member->access != Access::kPublic;
    return member->has(Symbol::kVirtual) &&
           is_one_of(to_lower(member->name), {"release", "destroy", "dispose", "unref"});
  };
  return std::ranges::any_of(type.members, guards_deletion) ? "guarded" : "public";
}

/// Overloads and #if alternatives count once.
size_t count_names(const Class& type, SymbolKind kind) {
  std::vector<std::string_view> names;
  for (const Symbol* member : type.members) {
    if (member->kind != kind || member->has(Symbol::kConstructor)) continue;
    if (member->has(Symbol::kDestructor) || member->has(Symbol::kDefaulted)) continue;
    if (kind != SymbolKind::kField || !member->has(Symbol::kStatic)) names.push_back(member->name);
  }
  std::ranges::sort(names);
  return names.size() - std::ranges::unique(names).size();
}

}  // namespace

void add_hierarchy(const std::vector<Class>& classes, Rows& rows) {
  const std::vector<Inherited> traits = inherit(classes);
  for (size_t i = 0; i < classes.size(); ++i) {
    const Class& type = classes[i];
    rows.add(table::Class{.line = type.symbol->line,
                          .name = type.symbol->qualified_name,
                          .methods = count_names(type, SymbolKind::kMethod),
                          .fields = count_names(type, SymbolKind::kField),
                          .complexity = type.complexity,
                          .depth = traits[i].depth,
                          .subclasses = type.subclasses,
                          .is_abstract = type.has_member(Symbol::kPure),
                          .is_polymorphic = traits[i].is_polymorphic,
                          .destructor = describe_destructor(type, traits[i].destructor),
                          .file_id = type.file});
    for (size_t k = 0; k < type.bases.size(); ++k) {
      rows.add(table::ClassBase{
          .class_id = i, .written = type.symbol->bases[k].name, .base_id = type.bases[k]});
    }
  }
}

}  // namespace assay::analyze
