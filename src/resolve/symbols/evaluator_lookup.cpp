// Which declarations a name finds: in namespaces, classes and bases, and by its arguments.

#include "resolve/symbols/evaluator.h"
#include "support/text.h"

namespace assay::resolve::symbols {
namespace {

/// A name with more declarations in one scope is as good as unknown; the rest are not looked at.
constexpr size_t kMostFound = 256;
constexpr size_t kMostAssociatedScopes = 16;

uint64_t cache_key(EntityId scope, NameId name, bool wants_scope) {
  return uint64_t{scope} << 32 | name << 1 | (wants_scope ? 1U : 0U);
}

/// The C library's names are short and plain, and one that is not in sight is likely its own.
bool may_be_from_libc(std::string_view name) {
  return std::ranges::none_of(name, [](char c) { return is_upper(c) || c == '_'; });
}

}  // namespace

Evaluator::Excursion::Excursion(Evaluator& evaluator, EntityId scope, const Type* bindings)
    : evaluator_(evaluator), outer_(evaluator.frame_) {
  if (evaluator.depth_++ == 0) {
    evaluator.steps_in_use_ = 0;
    evaluator.steps_in_file_ += kStepsForEachUse;
    evaluator.is_exhausted_ = false;
  }
  is_allowed_ = evaluator.depth_ <= kMostExcursionsDeep &&
                ++evaluator.steps_in_use_ <= kMostStepsInUse && --evaluator.steps_in_file_ > 0;
  if (!is_allowed_) evaluator.is_exhausted_ = true;
  evaluator.frame_ = {.scope = scope, .bindings = bindings};
}

Evaluator::Excursion::~Excursion() {
  --evaluator_.depth_;
  evaluator_.frame_ = outer_;
}

void Evaluator::add_used(EntityId directive, const Type* owner, bool wants_scope,
                         std::vector<Member>& found) {
  const Entity& entity = entities_[directive];
  const Term& path = *entity.term->first();
  const Excursion excursion(*this, entity.scope, owner);
  if (!excursion || path.kind != Kind::kPath) return;
  const Type scope = qualifier_of(path);
  Members used;
  if (scope.is(Form::kNamespace) && scope.id != entity.scope) {
    used = in_namespace(scope.id, entity.name, wants_scope);
  }
  if (scope.is(Form::kRecord) && scope.id != entity.scope) {
    used = in_class(scope, entity.name, wants_scope);
  }
  found.insert(found.end(), used.begin(), used.end());
  // The directive itself stands for a name from outside the tree, which hides outer ones too.
  if (used.empty() && owner == nullptr) found.push_back({directive});
}

void Evaluator::gather(EntityId scope, NameId name, const Type* owner, bool wants_scope,
                       bool wants_unseen, std::vector<Member>& found) {
  const bool is_class = entities_[scope].is_record();
  const auto is_wanted = [&](FileId file) {
    return is_class || sight_.sees(file) || (wants_unseen && entities_.is_header(file));
  };
  entities_.for_each_member(scope, name, is_wanted, [&](EntityId id) {
    const Entity& entity = entities_[id];
    if ((wants_scope && !entity.names_scope()) || found.size() >= kMostFound) return;
    if (entity.is_using()) {
      add_used(id, owner, wants_scope, found);
    } else if (std::ranges::find(found, entity.first, &Member::id) == found.end()) {
      found.push_back({entity.first, owner});
    }
  });
}

Evaluator::Members Evaluator::in_namespace(EntityId scope, NameId name, bool wants_scope) {
  if (!entities_.is_declared(name)) return {};
  const uint64_t key = cache_key(scope, name, wants_scope);
  if (const auto [known, is_new] = in_namespaces_.try_emplace(key); !is_new) return known->second;
  std::vector<EntityId> nominated;
  sight_.add_nominated(scope, nominated);
  std::vector<Member> found;
  for (const bool wants_unseen : {false, true}) {
    gather(scope, name, nullptr, wants_scope, wants_unseen, found);
    // An inline namespace adds overloads; any other counts only if the scope itself has none.
    const bool has_own = !found.empty();
    for (const EntityId other : nominated) {
      if (!has_own || entities_[other].scope == scope) {
        gather(other, name, nullptr, wants_scope, wants_unseen, found);
      }
    }
    if (!found.empty()) break;
  }
  return in_namespaces_[key] = arena_.keep<Member>(found);
}

Evaluator::Members Evaluator::search_outwards(EntityId scope, NameId name, bool wants_scope,
                                              bool wants_unseen) {
  std::vector<EntityId> nominated;
  if (frame_.is_own) nominated = local_nominations_;
  std::vector<Member> found;
  for (;; scope = entities_[scope].scope) {
    gather(scope, name, nullptr, wants_scope, wants_unseen, found);
    sight_.add_nominated(scope, nominated);
    // A nominated name appears in the nearest namespace around both the directive and its own.
    for (const EntityId other : nominated) {
      EntityId above = other;
      while (above != scope && above != kGlobalScope) above = entities_[above].scope;
      if (above == scope) gather(other, name, nullptr, wants_scope, wants_unseen, found);
    }
    if (!found.empty() || scope == kGlobalScope) return arena_.keep<Member>(found);
  }
}

Evaluator::Members Evaluator::around(EntityId scope, NameId name, bool wants_scope) {
  const uint64_t key = cache_key(scope, name, wants_scope);
  const bool is_cached = !frame_.is_own || local_nominations_.empty();
  if (is_cached) {
    if (const auto [known, is_new] = around_.try_emplace(key); !is_new) return known->second;
  }
  Members found = search_outwards(scope, name, wants_scope, false);
  // A generated or misread include can hide a header that the compiler sees.
  if (found.empty() && !may_be_from_libc(entities_.text(name))) {
    found = search_outwards(scope, name, wants_scope, true);
  }
  if (is_cached) around_[key] = found;
  return found;
}

Evaluator::Types Evaluator::bases_of(const Type& record) {
  const Entity& entity = entities_[record.id];
  if (entity.symbol->bases.empty() || entity.term == nullptr) return {};
  const bool is_plain = record.arguments.empty() && record.outer == nullptr;
  if (is_plain) {
    if (const auto [known, is_new] = bases_.try_emplace(record.id); !is_new) return known->second;
  }
  // Looked up from the class's own scope, a base would be searched for in the bases.
  const Excursion excursion(*this, record.id | kInHead, arena_.keep(record));
  std::vector<Type> bases;
  for (const Term& base : entity.term->children()) {
    if (base.kind == Kind::kBase) bases.push_back(excursion ? type_of(*base.first()) : Type{});
  }
  const Types kept = arena_.keep<Type>(bases);
  if (is_plain) bases_[record.id] = kept;
  return kept;
}

bool Evaluator::has_unknown_base(const Type& record) {
  const Excursion excursion(*this, record.id, nullptr);
  return !excursion || !entities_[record.id].has(Symbol::kDefinition) ||
         std::ranges::any_of(bases_of(record), [&](const Type& base) {
           return !base.is(Form::kRecord) || has_unknown_base(base);
         });
}

Evaluator::Members Evaluator::search_class(const Type& record, NameId name, bool wants_scope) {
  Type self = record;
  self.pointers = 0;
  self.is_const = false;
  const Type* owner = arena_.keep(self);
  if (entities_[record.id].name == name) return arena_.keep<Member>({{Member{record.id, owner}}});
  std::vector<Member> found;
  gather(record.id, name, owner, wants_scope, false, found);
  if (!found.empty() || name == entities_.constructor_name()) return arena_.keep<Member>(found);
  if (entities_[record.id].symbol->bases.empty()) return {};
  const Excursion excursion(*this, record.id, owner);
  for (Type base : excursion ? bases_of(record) : Types()) {
    if (!base.is(Form::kRecord) || base.id == record.id) continue;
    base.is_vague |= record.is_vague;
    if (const Members inherited = in_class(base, name, wants_scope); !inherited.empty()) {
      return inherited;
    }
  }
  return {};
}

Evaluator::Members Evaluator::in_class(const Type& record, NameId name, bool wants_scope) {
  if (!entities_.is_declared(name)) return {};
  if (!record.arguments.empty() || record.outer != nullptr || record.is_vague) {
    return search_class(record, name, wants_scope);
  }
  const uint64_t key = cache_key(record.id, name, wants_scope);
  if (const auto [known, is_new] = in_classes_.try_emplace(key); !is_new) return known->second;
  const Members found = search_class(record, name, wants_scope);
  return in_classes_[key] = found;
}

Type Evaluator::class_around(EntityId scope) {
  for (const Type* bound = frame_.bindings; bound != nullptr; bound = bound->outer) {
    if (bound->is(Form::kRecord) && bound->id == scope) return *bound;
  }
  return {.form = Form::kRecord, .id = scope};
}

Evaluator::Members Evaluator::unqualified(NameId name, bool wants_scope) {
  if (!entities_.is_declared(name)) return {};
  if (frame_.is_own && fixture_) {
    if (const Members found = in_class(*fixture_, name, wants_scope); !found.empty()) return found;
  }
  EntityId scope = frame_.scope;
  if ((scope & kInHead) != 0) scope = entities_[scope & ~kInHead].scope;
  for (; entities_[scope].kind != SymbolKind::kNamespace; scope = entities_[scope].scope) {
    if (entities_[scope].is_record()) {
      const Members found = in_class(class_around(scope), name, wants_scope);
      if (!found.empty()) return found;
      continue;
    }
    std::vector<Member> found;
    gather(scope, name, nullptr, wants_scope, false, found);
    if (!found.empty()) return arena_.keep<Member>(found);
  }
  return around(scope, name, wants_scope);
}

Evaluator::Members Evaluator::by_arguments(NameId name, Members found, Types arguments) {
  if (!entities_.names_function(name)) return found;
  if (!found.empty() && !entities_.is_in_several_scopes(name)) return found;
  std::vector<EntityId> scopes;
  const auto associate = [&](const Type& type) {
    if (!type.is(Form::kRecord) && !type.is(Form::kEnum)) return;
    EntityId scope = type.id;
    while (entities_[scope].kind != SymbolKind::kNamespace) scope = entities_[scope].scope;
    if (scopes.size() < kMostAssociatedScopes && std::ranges::count(scopes, scope) == 0) {
      scopes.push_back(scope);
    }
  };
  for (const Type& argument : arguments) {
    associate(argument);
    std::ranges::for_each(argument.arguments, associate);
    if (argument.is(Form::kRecord)) std::ranges::for_each(bases_of(argument), associate);
  }
  if (scopes.empty()) return found;
  std::vector<Member> all(found.begin(), found.end());
  for (const EntityId scope : scopes) {
    for (const Member& member : in_namespace(scope, name, false)) {
      const Entity& entity = entities_[member.id];
      if (entity.is_callable() && sight_.sees(entity.file) &&
          std::ranges::find(all, member.id, &Member::id) == all.end()) {
        all.push_back(member);
      }
    }
  }
  return all.size() == found.size() ? found : arena_.keep<Member>(all);
}

std::optional<EntityId> Evaluator::macro_named(NameId name) {
  std::optional<EntityId> found;
  if (!entities_.names_macro(name)) return found;
  if (const auto known = macros_.find(name); known != macros_.end()) return known->second;
  // The list runs from the last definition to the first.
  entities_.for_each_member(kMacroScope, name, [&](EntityId id) {
    const bool has_own = found && entities_[*found].file == sight_.file();
    if (sight_.sees(entities_[id].file) && (!has_own || entities_[id].file == sight_.file()))
      found = id;
  });
  return macros_[name] = found;
}

}  // namespace assay::resolve::symbols
