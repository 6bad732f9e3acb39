// Types as they are written, with templates' arguments put in.

#include "resolve/symbols/evaluator.h"

namespace assay::resolve::symbols {
namespace {

constexpr int kMostSpecialisationsTried = 200;

size_t count_children(const Term* term) {
  size_t count = 0;
  if (term == nullptr) return count;
  for (Term::Children rest = term->children(); rest.take() != nullptr;) ++count;
  return count;
}

}  // namespace

Type Evaluator::type_of(const Term& term) {
  // What another declaration's type costs grows with its length.
  if (!frame_.is_own && (++steps_in_use_ > kMostStepsInUse || --steps_in_file_ < 0)) {
    is_exhausted_ = true;
    return {};
  }
  if (term.is_name()) return named_type(term);
  switch (term.kind) {
    case Kind::kType: {
      Type type = term.first() != nullptr ? type_of(*term.first()) : Type{};
      if (term.has(Term::kPack)) return {};
      if (term.has(Term::kConst) && type.pointers == 0) type.is_const = true;
      type.pointers += term.flags & Term::kPointers;
      return type.temporary(!term.has(Term::kReference));
    }
    case Kind::kBuiltin:
      return {.form = Form::kBuiltin, .id = term.name};
    case Kind::kAuto:
      return {};
    case Kind::kDecltype:
      return term.first() != nullptr ? value_of(*term.first()) : Type{};
    case Kind::kSignature: {
      Term::Children parts = term.children();
      const Type result = type_of(*parts.take());
      for (const Term& parameter : parts) type_of(*parameter.first());
      return {.form = Form::kCallable, .arguments = arena_.list({result})};
    }
    default:
      return value_of(term).is_known() ? Type{.form = Form::kConstant} : Type{};
  }
}

Type Evaluator::named_type(const Term& name) {
  const NameId last = name.last_part().name;
  // In a template's arguments a name may be a constant or a function.
  Meaning meaning = meaning_of(name, false);
  if (meaning.is != Meaning::Is::kType && name.kind == Kind::kName && name.size == 1 &&
      !unqualified(last, true).empty()) {
    meaning = meaning_of(name, true);
  }
  switch (meaning.is) {
    case Meaning::Is::kType:
      return meaning.type.is(Form::kNamespace) ? Type{} : meaning.type;
    case Meaning::Is::kValue:
      return {.form = Form::kConstant,
              .id = meaning.functions.empty() ? 0 : meaning.functions[0].id};
    case Meaning::Is::kFunctions:
      value_of(meaning);
      return {};
    case Meaning::Is::kMacro:
      return {};
    case Meaning::Is::kOpen:
      if (meaning.reason == OpenUse::Reason::kDependent) return {.form = Form::kDependent};
      // A type that the tree declares somewhere else is not known to be a library's.
      if (meaning.reason != OpenUse::Reason::kUndeclared || meaning.type.is(Form::kRecord))
        return {};
      break;
    case Meaning::Is::kOutside:
      break;
  }
  return library_.type(last, meaning.template_arguments, meaning.type);
}

Evaluator::Types Evaluator::template_arguments(const Term& part) {
  if (part.size == 1) return {};
  const std::span<Type> types = arena_.make<Type>(count_children(&part));
  size_t position = 0;
  for (const Term& argument : part.children()) types[position++] = type_of(argument);
  return types;
}

Evaluator::Types Evaluator::with_defaults(EntityId id, Types given, const Type* outer) {
  const Term* head = entities_[id].head;
  const size_t count = count_children(head);
  if (given.size() >= count) return given;
  const std::span<Type> all = arena_.make<Type>(count);
  std::ranges::copy(given, all.begin());
  const Type* bound =
      arena_.keep(Type{.form = Form::kBindings, .id = id, .arguments = all, .outer = outer});
  const Excursion excursion(*this, id | kInHead, bound);
  size_t position = 0;
  for (const Term& parameter : head->children()) {
    if (excursion && position >= given.size() && parameter.first() != nullptr) {
      all[position] = type_of(*parameter.first());
    }
    ++position;
  }
  return all;
}

Type Evaluator::instantiate(const Member& record, Types given) {
  const Entity& entity = entities_[record.id];
  if (entity.kind == SymbolKind::kEnum) return {.form = Form::kEnum, .id = record.id};
  const Type* outer = record.owner;
  if (outer != nullptr && (outer->id == record.id || (outer->arguments.empty() && !outer->outer))) {
    outer = outer->id == record.id && !entity.is_specialisation ? outer->outer : nullptr;
  }
  Type type = {.form = Form::kRecord, .id = record.id, .outer = outer};
  if (entity.head == nullptr) return type;
  if (entity.is_specialisation) {
    // Its own name, with arguments, means the template.
    std::vector<Member> found;
    gather(entity.scope, entity.name, nullptr, true, true, found);
    if (found.empty() || !entities_[preferred(found).id].is_record()) return {};
    type.id = preferred(found).id;
  }
  type.arguments = with_defaults(type.id, given, outer);
  return specialise(type, entity.name);
}

/// Takes the specialisation that surely fits. One that only may fit makes the result vague.
Type Evaluator::specialise(const Type& primary, NameId name) {
  std::optional<Type> sure;
  std::optional<Type> possible;
  int possibles = 0;
  int tried = 0;
  entities_.for_each_member(entities_[primary.id].scope, name | kSpecialised, [&](EntityId id) {
    const Entity& special = entities_[id];
    if (!sight_.sees(special.file) || special.declarator() == nullptr) return;
    if (!special.has(Symbol::kDefinition) || ++tried > kMostSpecialisationsTried) return;
    const Term& pattern = special.declarator()->last_part();
    const std::span<Type> bound = arena_.make<Type>(count_children(special.head));
    const Type* bindings = arena_.keep(
        Type{.form = Form::kBindings, .id = id, .arguments = bound, .outer = primary.outer});
    const Excursion excursion(*this, id | kInHead, bindings);
    Likeness fit = excursion ? Likeness::kSame : Likeness::kUnknown;
    size_t position = 0;
    for (const Term& expected : pattern.children()) {
      if (!excursion || fit == Likeness::kDifferent) break;
      const Type actual = primary.argument(position++);
      deduce(expected, actual, special.head, bound);
      const bool takes_any = expected.size == 2 && expected.flags == 0 &&
                             position_in_head(special.head, expected.first()->name) >= 0;
      if (!takes_any) fit = std::min(fit, compare(type_of(expected), actual));
    }
    const Type type = {
        .form = Form::kRecord, .id = id, .arguments = primary.arguments, .outer = bindings};
    if (fit == Likeness::kSame && (!sure || bound.size() < sure->outer->arguments.size()))
      sure = type;
    if (fit == Likeness::kUnknown) possible = type;
    possibles += fit == Likeness::kUnknown ? 1 : 0;
  });
  const bool is_defined = entities_[primary.id].has(Symbol::kDefinition);
  Type chosen = sure ? *sure : !is_defined && possible ? *possible : primary;
  const bool is_full = sure && sure->outer->arguments.empty();
  chosen.is_vague = !is_full && possibles > (sure || is_defined ? 0 : 1);
  return chosen;
}

/// Of a variable, an enumerator or an alias.
Type Evaluator::declared_type(const Member& member, Types given) {
  const Entity& entity = entities_[member.id];
  if (entity.kind == SymbolKind::kEnumerator) {
    const bool is_named = entities_[entity.scope].kind == SymbolKind::kEnum;
    return is_named ? Type{.form = Form::kEnum, .is_temporary = true, .id = entity.scope}
                    : library_.builtin("int");
  }
  if (entity.type == nullptr) return {};
  const Type* bindings = member.owner;
  const bool is_plain = entity.head == nullptr &&
                        (bindings == nullptr || (bindings->arguments.empty() && !bindings->outer));
  if (is_plain) {
    if (const auto [known, is_new] = declared_types_.try_emplace(member.id); !is_new) {
      return known->second;
    }
  } else if (entity.head != nullptr) {
    bindings = arena_.keep(Type{.form = Form::kBindings,
                                .id = member.id,
                                .arguments = with_defaults(member.id, given, bindings),
                                .outer = bindings});
  }
  const Excursion excursion(*this, member.id, bindings);
  Type type = excursion ? type_of(*entity.type).temporary(false) : Type{};
  // What one specialisation calls by this name, another may define otherwise.
  if (member.owner != nullptr && member.owner->is_vague && entity.names_scope()) type = {};
  if (is_plain) declared_types_[member.id] = type;
  return type;
}

void Evaluator::deduce(const Term& pattern, const Type& actual, const Term* head,
                       std::span<Type> bound) {
  const Term* name = pattern.kind == Kind::kType ? pattern.first() : nullptr;
  const int pointers = pattern.flags & Term::kPointers;
  if (name == nullptr || !name->is_name() || actual.pointers < pointers) return;
  const int position = name->kind == Kind::kName ? position_in_head(head, name->name) : -1;
  if (position >= 0 && name->size == 1) {
    if (!bound[position].is(Form::kUnknown)) return;
    Type& type = bound[position] = actual;
    type.pointers -= pointers;
    type.is_zero = type.is_array = false;
    const bool keeps_const = !pattern.has(Term::kConst) && (pointers > 0 || pattern.flags != 0);
    if (type.pointers == 0 && !keeps_const) type.is_const = false;
    return;
  }
  size_t at = 0;
  for (const Term& inner : name->last_part().children()) {
    deduce(inner, actual.argument(at++), head, bound);
  }
}

}  // namespace assay::resolve::symbols
