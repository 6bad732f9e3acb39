// What a name, with its qualifiers and template arguments, stands for.

#include "resolve/symbols/evaluator.h"
#include "support/text.h"

namespace assay::resolve::symbols {

std::optional<Type> Evaluator::template_parameter(NameId name) const {
  for (EntityId scope = frame_.scope & ~kInHead; entities_[scope].kind != SymbolKind::kNamespace;
       scope = entities_[scope].scope) {
    const Entity& entity = entities_[scope];
    const int position = position_in_head(entity.head, name);
    if (position < 0) continue;
    for (const Type* bound = frame_.bindings; bound != nullptr; bound = bound->outer) {
      const bool binds = bound->is(Form::kBindings) || !entity.is_specialisation;
      if (binds && bound->id == scope && static_cast<size_t>(position) < bound->arguments.size()) {
        return bound->arguments[position];
      }
    }
    return Type{.form = Form::kDependent, .id = name};
  }
  return std::nullopt;
}

/// Of a class that is only declared in sight: the one definition, or the nearest by its path.
EntityId Evaluator::definition_of(EntityId record) {
  EntityId best = record;
  if (entities_[record].has(Symbol::kDefinition)) return best;
  if (const auto known = definitions_.find(record); known != definitions_.end())
    return known->second;
  entities_.for_each_member(entities_[record].scope, entities_[record].name, [&](EntityId id) {
    const Entity& other = entities_[id];
    if (other.kind > SymbolKind::kEnum || !other.has(Symbol::kDefinition) ||
        other.kind == SymbolKind::kNamespace || other.has(Symbol::kInternal)) {
      return;
    }
    if (best == record || sight_.nearness(other.file) >= sight_.nearness(entities_[best].file)) {
      best = id;
    }
  });
  return definitions_[record] = best;
}

/// A value hides a type, and a class's definition stands for its declarations and its typedef.
Evaluator::Member Evaluator::preferred(Members found) const {
  return *std::ranges::max_element(found, {}, [&](const Member& member) {
    const Entity& entity = entities_[member.id];
    const bool is_defined_type =
        entity.kind <= SymbolKind::kEnum && entity.has(Symbol::kDefinition);
    return std::tuple(!entity.names_scope(), is_defined_type, entity.is_record(),
                      entity.symbol != nullptr, entity.file == sight_.file(),
                      sight_.nearness(entity.file), ~member.id);
  });
}

Evaluator::Meaning Evaluator::meaning_of(Members found, const Term& part) {
  Meaning meaning = {.template_arguments = template_arguments(part), .part = &part};
  if (found.empty()) return meaning;
  Member member = found.size() == 1 ? found[0] : preferred(found);
  const Entity& entity = entities_[member.id];
  meaning.is = Meaning::Is::kType;
  if (entity.is_using()) {
    meaning.is = Meaning::Is::kOutside;
  } else if (entity.is_callable()) {
    meaning.is = Meaning::Is::kFunctions;
    meaning.functions = found;
  } else if (entity.kind == SymbolKind::kNamespace) {
    meaning.type = {.form = Form::kNamespace, .id = entity.first};
    if (entities_.text(entity.name) == "std") meaning.is = Meaning::Is::kOutside;
  } else if (entity.kind <= SymbolKind::kEnum) {
    member.id = definition_of(member.id);
    record(member.id, part.line, UseKind::kType);
    const bool is_own_name = member.owner != nullptr && member.owner->id == member.id;
    meaning.type = is_own_name && !part.has(Term::kHasAngles)
                       ? *member.owner
                       : instantiate(member, meaning.template_arguments);
  } else {
    const bool is_type = entity.kind == SymbolKind::kTypeAlias;
    record(member.id, part.line, is_type ? UseKind::kType : UseKind::kValue);
    for (const Member& one : is_traced_ && !is_type ? found : Members())
      trace_entity(part.line, one.id, TracedName::Role::kValue);
    meaning.type = declared_type(member, meaning.template_arguments);
    if (!is_type) meaning.is = Meaning::Is::kValue;
    if (!is_type) meaning.functions = arena_.keep<Member>({&member, 1});
  }
  return meaning;
}

Type Evaluator::as_member(const Meaning& field, const Type& object) const {
  const Entity& entity = entities_[field.functions[0].id];
  const bool is_apart = entity.kind != SymbolKind::kField || entity.has(Symbol::kStatic) ||
                        entity.term == nullptr || entity.term->has(Term::kMutable) ||
                        (entity.type != nullptr && entity.type->has(Term::kReference));
  return is_apart ? field.type : field.type.within(object);
}

Evaluator::Meaning Evaluator::first_part(const Term& part, bool wants_scope) {
  const auto known = [&](Meaning::Is is, const Type& type) {
    template_arguments(part);
    return Meaning{.is = is, .type = type, .part = &part};
  };
  if (const Local* local = local_named(part.name);
      local != nullptr && (local->is_type || !wants_scope)) {
    if (local->used == nullptr) {
      trace(part.line, entities_.text(part.name), TracedName::Role::kLocal,
            {sight_.file(), local->line});
      return known(local->is_type ? Meaning::Is::kType : Meaning::Is::kValue, Type(local->type));
    }
    return part_of(Type(local->type), part, wants_scope);
  }
  if (const std::optional<Type> parameter = template_parameter(part.name)) {
    return known(Meaning::Is::kType, *parameter);
  }
  if (frame_.is_own && is_in_macro_ && entities_.text(part.name) == "$") {
    return known(Meaning::Is::kType, {.form = Form::kDependent});
  }
  Members found = unqualified(part.name, wants_scope);
  if (const std::optional<EntityId> macro = macro_named(part.name);
      macro && (found.empty() || (!wants_scope && is_macro_case(entities_.text(part.name))))) {
    record(*macro, part.line, UseKind::kMacro);
    trace_macros(part);
    return known(Meaning::Is::kMacro, {});
  }
  // A macro's names are looked up where it is used, which may be in any scope.
  if (frame_.is_own && is_in_macro_ && !wants_scope && entities_.is_in_several_scopes(part.name)) {
    found = {};
  }
  Meaning meaning = meaning_of(found, part);
  if (found.empty() && wants_scope) meaning.is = Meaning::Is::kOutside;
  if (meaning.is == Meaning::Is::kValue && meaning.functions[0].owner != nullptr) {
    const bool is_in_const_method = entities_[frame_.scope & ~kInHead].has(Symbol::kConst);
    meaning.type = as_member(meaning, {.is_const = is_in_const_method});
  }
  return meaning;
}

Evaluator::Meaning Evaluator::part_of(const Type& owner, const Term& part, bool wants_scope) {
  Members found;
  if (owner.is(Form::kRecord)) {
    found = in_class(owner, part.name, wants_scope);
  } else if (owner.is(Form::kNamespace) || owner.is(Form::kEnum)) {
    found = in_namespace(owner.id, part.name, wants_scope);
  }
  Meaning meaning = meaning_of(found, part);
  if (!found.empty()) return meaning;
  meaning.type = owner;
  if (owner.is(Form::kRecord)) {
    // The members of a container that it derives from.
    const Types bases = bases_of(owner);
    const auto outside = std::ranges::find(bases, Form::kOutside, &Type::form);
    if (outside != bases.end()) {
      meaning.is = Meaning::Is::kOutside;
      meaning.type = outside->within(owner);
    }
  } else if (!owner.is_known()) {
    meaning.reason =
        owner.is(Form::kDependent) ? OpenUse::Reason::kDependent : OpenUse::Reason::kReceiver;
  } else if (!owner.is(Form::kNamespace) || owner.id == kGlobalScope || wants_scope) {
    meaning.is = Meaning::Is::kOutside;
  }
  return meaning;
}

Type Evaluator::qualifier_of(const Term& path) {
  Type owner = {.form = Form::kNamespace};
  bool is_root = !path.has(Term::kGlobal);
  Term::Children parts = path.children();
  for (const Term* part = parts.take(); !parts.empty(); part = parts.take()) {
    const Meaning meaning = is_root ? first_part(*part, true) : part_of(owner, *part, true);
    is_root = false;
    if (meaning.is == Meaning::Is::kOutside) {
      owner = library_.type(part->name, meaning.template_arguments, meaning.type);
    } else if (meaning.is == Meaning::Is::kType) {
      owner = meaning.type;
    } else {
      owner = {.form = meaning.type.is(Form::kDependent) ? Form::kDependent : Form::kUnknown};
    }
  }
  return owner;
}

Evaluator::Meaning Evaluator::meaning_of(const Term& name, bool wants_scope) {
  return name.kind == Kind::kPath ? part_of(qualifier_of(name), name.last_part(), wants_scope)
                                  : first_part(name, wants_scope);
}

std::optional<EntityId> Evaluator::owner_of(EntityId id) {
  const Excursion excursion(*this, id | kInHead, nullptr);
  const Type owner = qualifier_of(*entities_[id].declarator());
  if (!owner.is(Form::kRecord) && !owner.is(Form::kNamespace)) return std::nullopt;
  return owner.id;
}

EntityId Evaluator::first_declaration(EntityId id, EntityId scope) const {
  const Entity& own = entities_[id];
  const bool is_in_class = entities_[scope].is_record();
  const auto order = [&](EntityId other) {
    const Entity& entity = entities_[other];
    return std::tuple(entity.is_qualified(), !entities_.is_header(entity.file),
                      entity.has(Symbol::kDefinition), entity.demands, other);
  };
  EntityId best = id;
  std::vector<EntityId> alike;
  size_t budget = 2000;
  entities_.for_each_member(scope, own.name, [&](EntityId other) {
    const Entity& entity = entities_[other];
    if (other == id || entity.symbol == nullptr || entity.names_scope() || budget == 0 ||
        entity.is_callable() != own.is_callable() || !(is_in_class || sight_.sees(entity.file))) {
      return;
    }
    --budget;
    const bool are_both_defined = entity.has(Symbol::kDefinition) && own.has(Symbol::kDefinition);
    // Templates that differ in their constraints alone are two; alternatives under #if are one.
    if (are_both_defined && (own.head != nullptr || entity.symbol->guard == own.symbol->guard) &&
        own.is_callable()) {
      return;
    }
    if (entity.shape == own.shape && (is_in_class || !entity.head == !own.head)) {
      if (order(other) < order(best)) best = other;
    } else if (entity.parameters == own.parameters && !entity.has(Symbol::kDefinition) &&
               entity.has(Symbol::kConst) == own.has(Symbol::kConst)) {
      alike.push_back(other);
    }
  });
  // A qualified name must have been declared, though perhaps with an alias for some type.
  return best == id && own.is_qualified() && alike.size() == 1 ? alike[0] : best;
}

}  // namespace assay::resolve::symbols
