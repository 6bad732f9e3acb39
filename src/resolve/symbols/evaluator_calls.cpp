// Calls of functions, constructors and operators.

#include "resolve/symbols/evaluator.h"
#include "support/text.h"

namespace assay::resolve::symbols {

Evaluator::Arguments Evaluator::arguments_of(const Term& call) {
  size_t count = 0;
  for (Term::Children rest = call.children(); rest.take() != nullptr;) ++count;
  const std::span<Type> types = arena_.make<Type>(count);
  Arguments arguments = {.types = types};
  const Term* unwrapped = nullptr;
  size_t position = 0;
  for (const Term& argument : call.children()) {
    if (argument.kind == Kind::kVariable) {
      unwrapped = &argument;
      variable(argument);
      ++position;
      continue;
    }
    const Type& type = types[position++] = value_of(argument);
    // As in `ASSIGN_OR_RETURN(auto x, Make())`, where Make gives a Result<T>.
    if (unwrapped != nullptr && frame_.is_own && (unwrapped + 2)->kind == Kind::kAuto) {
      declare({.name = unwrapped->name,
               .line = unwrapped->line,
               .type = type.argument(0).temporary(false)});
    }
    unwrapped = nullptr;
    arguments.is_open_ended |=
        (argument.kind == Kind::kOther && argument.has(Term::kPack)) ||
        (argument.kind == Kind::kName && is_in_macro_ && entities_.text(argument.name) == "$");
  }
  return arguments;
}

Type Evaluator::call(const Meaning& callee, const Term& step, bool is_unqualified) {
  const size_t first_reference = result_.references.size();
  const Arguments arguments = arguments_of(step);
  const Term& part = *callee.part;
  Meaning widened = callee;
  const bool is_free = callee.is == Meaning::Is::kOpen ||
                       (callee.is == Meaning::Is::kFunctions && !callee.functions[0].owner);
  if (is_unqualified && is_free) {
    widened.functions = by_arguments(part.name, callee.functions, arguments.types);
    if (!widened.functions.empty()) widened.is = Meaning::Is::kFunctions;
  } else if (is_unqualified && callee.is == Meaning::Is::kFunctions) {
    widened.type.is_const = entities_[frame_.scope & ~kInHead].has(Symbol::kConst);
  }
  Type result;
  switch (widened.is) {
    case Meaning::Is::kFunctions: {
      const std::optional<Type> found = call_one_of(widened, arguments, part.line);
      if (!found) leave_open(part, OpenUse::Reason::kArguments);
      result = found.value_or(Type{});
      // A project's own make_unique or cast often hides its result behind a trait.
      if (!result.is_known() && is_free && !callee.template_arguments.empty()) {
        result = call_outside(callee, arguments);
      }
      break;
    }
    case Meaning::Is::kType:
      result = construct(callee.type, arguments, part.line);
      break;
    case Meaning::Is::kValue:
      result = call_value(callee.type, arguments, part.line);
      break;
    case Meaning::Is::kOpen:
      leave_open(part, callee.reason);
      if (is_unqualified) result = call_outside(callee, arguments);
      if (callee.reason == OpenUse::Reason::kDependent) result.form = Form::kDependent;
      break;
    case Meaning::Is::kOutside:
      result = call_outside(callee, arguments);
      break;
    case Meaning::Is::kMacro:
      break;
  }
  return frame_.is_own ? bind_to_python(callee, step, arguments.types, first_reference, result)
                       : result;
}

Type Evaluator::call_outside(const Meaning& callee, const Arguments& arguments) {
  const NameId name = callee.part->name;
  if (library_.family_of(callee.type) != Library::Family::kOther) {
    if (entities_.text(name).starts_with("emplace_")) {
      construct(library_.element(callee.type), arguments, callee.part->line);
    }
    return library_.member(callee.type, name);
  }
  if (const auto result = library_.call(name, callee.template_arguments, arguments.types)) {
    if (entities_.text(name).starts_with("make_") && !callee.template_arguments.empty()) {
      construct(callee.template_arguments[0], arguments, callee.part->line);
    }
    return *result;
  }
  const Type made = library_.type(name, callee.template_arguments, {});
  const bool is_type =
      made.is(Form::kBuiltin) || library_.family_of(made) != Library::Family::kOther;
  return is_type ? made.temporary() : Type{};
}

Type Evaluator::call_value(const Type& callee, const Arguments& arguments, int line) {
  if (callee.is(Form::kCallable)) return callee.argument(0);
  if (library_.family_of(callee) == Library::Family::kFunction)
    return callee.argument(0).argument(0);
  if (!callee.is_object()) return {};
  const Meaning functor = {.type = callee, .functions = in_class(callee, entities_.name("()"))};
  return call_one_of(functor, arguments, line).value_or(Type{});
}

std::optional<Type> Evaluator::call_operator(const Type& object, NameId name, Types arguments,
                                             int line) {
  if (!object.is_object()) return std::nullopt;
  const Meaning member = {.type = object, .functions = in_class(object, name)};
  // A free operator, or one that the compiler writes, competes with a class's binary ones.
  return call_one_of(member, {arguments}, line, !arguments.empty() && entities_.text(name) != "[]");
}

Type Evaluator::construct(const Type& type, const Arguments& arguments, int line) {
  if (type.is_object() && frame_.is_own) {
    // The copy that the compiler writes competes with any constructor of one argument.
    const Type only = arguments.types.size() == 1 ? arguments.types[0] : Type{};
    const bool copies = only.is_object() && only.id == type.id;
    const Meaning constructors = {.functions = in_class(type, entities_.constructor_name())};
    call_one_of(constructors, arguments, line, copies);
  }
  return type.temporary();
}

Type Evaluator::result_of(const Candidate& candidate) {
  const Entity& function = entities_[candidate.member.id];
  if (function.type == nullptr) return {};
  const Type* bindings = candidate.bindings;
  const bool is_plain = bindings == nullptr || (bindings->arguments.empty() && !bindings->outer);
  if (is_plain) {
    if (const auto [known, is_new] = declared_types_.try_emplace(candidate.member.id); !is_new) {
      return known->second;
    }
  }
  const Excursion excursion(*this, candidate.member.id, bindings);
  const Type result = excursion ? type_of(*function.type) : Type{};
  if (is_plain) declared_types_[candidate.member.id] = result;
  return result;
}

std::optional<Type> Evaluator::call_one_of(const Meaning& callee, const Arguments& arguments,
                                           int line, bool needs_proof) {
  if (callee.functions.empty()) return std::nullopt;
  const std::vector<Candidate> best = best_overloads(callee, arguments, needs_proof);
  if (best.empty()) return std::nullopt;
  const Member& first = best[0].member;
  const std::string& name = entities_[first.id].symbol->qualified_name;
  const bool is_one_name = std::ranges::all_of(best, [&](const Candidate& other) {
    return entities_[other.member.id].symbol->qualified_name == name;
  });
  if (is_one_name) {
    const bool is_vague = first.owner != nullptr && first.owner->is_vague;
    // The steps of a loop over a range stand on no line.
    if (line != 0) record(first.id, line, UseKind::kCall, best.size() == 1 && !is_vague);
    hand_over(first.id, arguments.types);
  } else if (callee.part != nullptr) {
    leave_open(*callee.part, OpenUse::Reason::kAmbiguous);
  }
  const Type result = result_of(best[0]);
  const bool agree = std::all_of(best.begin() + 1, best.end(), [&](const Candidate& other) {
    return compare(result, result_of(other)) == Likeness::kSame;
  });
  return agree ? result : Type{};
}

}  // namespace assay::resolve::symbols
