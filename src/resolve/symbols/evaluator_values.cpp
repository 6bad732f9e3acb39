// The types of expressions.

#include "resolve/symbols/evaluator.h"
#include "support/text.h"

namespace assay::resolve::symbols {
namespace {

constexpr int kMostArrowsFollowed = 4;

bool yields_bool(std::string_view sign) {
  return is_one_of(sign, {"==", "!=", "<", ">", "<=", ">=", "&&", "||", "and", "or"});
}

/// Where the type stands in the usual arithmetic conversions; 0 for those below int.
int arithmetic_width(std::string_view name) {
  int width = 0;
  for (const std::string_view wider : {"int", "unsigned", "long", "unsigned long", "long long",
                                       "unsigned long long", "float", "double", "long double"}) {
    ++width;
    if (name == wider) return width;
  }
  return 0;
}

}  // namespace

Type Evaluator::value_of(const Term& term) {
  switch (term.kind) {
    case Kind::kName:
    case Kind::kPath:
      return value_of(meaning_of(term, false));
    case Kind::kChain:
      return chain(term);
    case Kind::kLiteral:
      if (entities_.text(term.name) == "nullptr") return {.form = Form::kNull};
      return {.form = Form::kBuiltin,
              .is_temporary = true,
              .is_zero = term.has(Term::kZero),
              .id = term.name};
    case Kind::kString:
      return {.form = Form::kBuiltin,
              .pointers = 1,
              .is_const = true,
              .is_array = true,
              .id = entities_.name("char")};
    case Kind::kThis: {
      const Entity& function = entities_[frame_.scope & ~kInHead];
      if (!entities_[function.scope].is_record()) return fixture_.value_or(Type{}).pointer();
      Type self = class_around(function.scope);
      self.is_const = function.has(Symbol::kConst);
      return self.pointer();
    }
    case Kind::kUnary:
      return unary(term);
    case Kind::kCast:
    case Kind::kNew: {
      Term::Children parts = term.children();
      const Type type = parts.empty() ? Type{} : type_of(*parts.take());
      if (term.kind == Kind::kNew) construct(type, arguments_of(*parts.take()), term.line);
      for (const Term& part : parts) part.kind == Kind::kType ? type_of(part) : value_of(part);
      return term.kind == Kind::kNew ? type.pointer() : type;
    }
    case Kind::kLambda:
      return lambda(term);
    case Kind::kType:
    case Kind::kSignature:
      return type_of(term);
    case Kind::kBlock:
      block(term);
      return {};
    default: {
      const size_t first_reference = result_.references.size();
      for (const Term& child : term.children()) statement(child);
      if (term.kind == Kind::kList || term.kind == Kind::kCall)
        bind_method_table(term, first_reference);
      return {};
    }
  }
}

/// Of a name that is not called.
Type Evaluator::value_of(const Meaning& meaning) {
  switch (meaning.is) {
    case Meaning::Is::kValue:
      return meaning.type;
    case Meaning::Is::kFunctions: {
      const auto is_function = [&](const Member& one) { return entities_[one.id].is_callable(); };
      const EntityId first = std::ranges::find_if(meaning.functions, is_function)->id;
      const bool is_one_name = std::ranges::all_of(meaning.functions, [&](const Member& one) {
        return entities_[one.id].scope == entities_[first].scope;
      });
      is_one_name
          ? record(first, meaning.part->line, UseKind::kAddress, meaning.functions.size() == 1)
          : leave_open(*meaning.part, OpenUse::Reason::kAmbiguous);
      return {.form = Form::kCallable};
    }
    case Meaning::Is::kOutside:
      return library_.member(meaning.type, meaning.part->name);
    case Meaning::Is::kOpen:
      if (entities_.text(meaning.part->name) == "NULL") return {.form = Form::kNull};
      // After an unknown receiver, a name that is not called is a field.
      if (meaning.reason == OpenUse::Reason::kUndeclared) leave_open(*meaning.part, meaning.reason);
      return {.form = meaning.reason == OpenUse::Reason::kDependent ? Form::kDependent
                                                                    : Form::kUnknown};
    default:
      return {};
  }
}

Type Evaluator::chain(const Term& term) {
  Term::Children steps = term.children();
  const auto take_call = [&]() -> const Term* {
    if (!steps.empty() && steps.peek()->kind == Kind::kLaunch) value_of(*steps.take());
    return !steps.empty() && steps.peek()->kind == Kind::kCall ? steps.take() : nullptr;
  };
  const Term& first = *steps.take();
  Type value;
  if (const Term* step = first.is_name() ? take_call() : nullptr) {
    value = call(meaning_of(first, false), *step, first.kind == Kind::kName);
  } else {
    value = value_of(first);
    if (first.kind == Kind::kType && (step = take_call()) != nullptr) arguments_of(*step);
  }
  while (const Term* step = steps.take()) {
    if (step->kind != Kind::kMember) {
      value = apply(value, *step);
      continue;
    }
    const Meaning member = member_of(value, *step);
    const Term* arguments = take_call();
    if (member.part == nullptr) {
      value = arguments != nullptr ? value_of(*arguments) : Type{};
    } else {
      value = arguments != nullptr ? call(member, *arguments, false) : value_of(member);
    }
  }
  return value;
}

Type Evaluator::apply(const Type& value, const Term& step) {
  switch (step.kind) {
    case Kind::kCall:
      return call_value(value, arguments_of(step), step.line);
    case Kind::kOperator:
      return binary(value, step);
    case Kind::kIndex: {
      const Arguments index = arguments_of(step);
      if (value.pointers > 0) return pointee(value, step.line, false);
      if (!value.is(Form::kRecord)) return library_.index(value);
      const Types bases = bases_of(value);
      return call_operator(value, entities_.name("[]"), index.types, step.line)
          .value_or(bases.empty() ? Type{} : library_.index(bases[0]));
    }
    case Kind::kConditional: {
      const Types choices = arguments_of(step).types;
      if (choices.size() != 2) return {};
      if (choices[0].is(Form::kNull) || !choices[0].is_known()) return choices[1];
      const bool differ = compare(choices[0], choices[1]) == Likeness::kDifferent;
      return differ && !choices[1].is(Form::kNull) && choices[0].pointers == 0 ? Type{}
                                                                               : choices[0];
    }
    default:
      return value_of(step);
  }
}

Type Evaluator::pointee(const Type& value, int line, bool is_arrow) {
  Type type = value;
  for (int arrows = 0; type.is_object() && arrows < kMostArrowsFollowed; ++arrows) {
    const std::optional<Type> next =
        call_operator(type, entities_.name(is_arrow ? "->" : "*"), {}, line);
    const Types bases = next ? Types() : bases_of(type);
    if (next && !is_arrow) return *next;
    type = next ? *next : bases.empty() ? Type{} : bases[0];
  }
  if (type.pointers > 0) {
    --type.pointers;
    return type.temporary(false);
  }
  if (!type.is(Form::kOutside)) return type.is(Form::kDependent) ? Type{.form = type.form} : Type{};
  // Any template with `->` is taken for a pointer to its first argument.
  if (type.arguments.empty()) return is_arrow ? type : Type{};
  return library_.element(type);
}

Type Evaluator::element_of(const Type& range) {
  if (!range.is_object()) {
    const bool is_unknown =
        range.pointers == 0 && library_.family_of(range) == Library::Family::kOther;
    return is_unknown ? Type{} : pointee(range, 0, false);
  }
  const std::optional<Type> iterator = call_operator(range, entities_.name("begin"), {}, 0);
  if (iterator) return pointee(*iterator, 0, false);
  const Types bases = bases_of(range);
  return bases.empty() || bases[0].is_object() ? Type{} : element_of(bases[0]);
}

Evaluator::Meaning Evaluator::member_of(Type receiver, const Term& step) {
  if (step.first() == nullptr) return {};
  if (step.has(Term::kArrow)) receiver = pointee(receiver, step.line, true);
  const Term& name = *step.first();
  // With `.`, a pointer means that its type was misread.
  if (receiver.pointers > 0 || receiver.is(Form::kBuiltin)) receiver = {};
  Meaning meaning =
      name.kind == Kind::kPath ? meaning_of(name, false) : part_of(receiver, name, false);
  if (meaning.is == Meaning::Is::kValue) meaning.type = as_member(meaning, receiver);
  if (meaning.is == Meaning::Is::kFunctions) meaning.type = receiver;
  if (meaning.is == Meaning::Is::kType) meaning = {.part = meaning.part};
  return meaning;
}

Type Evaluator::unary(const Term& term) {
  const Type operand = value_of(*term.first());
  const std::string_view sign = entities_.text(term.name);
  if (sign == "*") return pointee(operand, term.line, false);
  if (sign == "&") return operand.is(Form::kCallable) ? operand : operand.pointer();
  if (operand.is_object()) {
    if (const std::optional<Type> result = call_operator(operand, term.name, {}, term.line)) {
      return *result;
    }
  }
  return sign == "!" ? library_.builtin("bool") : operand;
}

Type Evaluator::binary(const Type& left, const Term& step) {
  const Type right = value_of(*step.first());
  const std::string_view sign = entities_.text(step.name);
  if ((left.is_object() || right.is_object()) && entities_.names_function(step.name)) {
    if (const auto result = call_operator(left, step.name, {&right, 1}, step.line)) return *result;
    const Types both = arena_.list({left, right});
    const Meaning free = {.functions = sign == "=" ? Members() : by_arguments(step.name, {}, both)};
    if (const auto result = call_one_of(free, {both}, step.line, true)) return *result;
  }
  if (yields_bool(sign)) return library_.builtin("bool");
  if (sign.ends_with('=') || sign == "<<" || sign == ">>") return left;
  if (sign.size() > 1) return {};
  if (left.pointers > 0) {
    if (right.is_object() || right.is(Form::kOutside)) return right.temporary();
    return right.pointers > 0 ? library_.builtin("long") : left.temporary();
  }
  const Library::Family family = library_.family_of(left);
  if (family == Library::Family::kString) return left.temporary();
  if (family == Library::Family::kPointer && right.is(Form::kBuiltin)) return left;
  if (!left.is(Form::kBuiltin) || !right.is(Form::kBuiltin) || right.pointers > 0) return {};
  const int left_width = arithmetic_width(entities_.text(left.id));
  const int right_width = arithmetic_width(entities_.text(right.id));
  if (left_width == 0 && right_width == 0) return library_.builtin("int");
  return {.form = Form::kBuiltin,
          .is_temporary = true,
          .id = left_width > right_width ? left.id : right.id};
}

Type Evaluator::lambda(const Term& term) {
  if (!frame_.is_own) return {.form = Form::kCallable};
  const size_t locals = locals_.size();
  const std::optional<Type> outer = std::exchange(returned_, std::nullopt);
  const bool was_in_body = frame_.is_in_body;
  const size_t outer_block = std::exchange(first_in_block_, locals);
  for (const Term& part : term.children()) {
    frame_.is_in_body = part.kind == Kind::kBlock;
    if (part.kind == Kind::kType) {
      returned_ = type_of(part);
    } else if (part.kind == Kind::kTypeParameter) {
      declare({.name = part.name, .is_type = true, .type = {.form = Form::kDependent}});
    } else {
      statement(part);
    }
  }
  frame_.is_in_body = was_in_body;
  first_in_block_ = outer_block;
  forget_locals(locals);
  const Type result = std::exchange(returned_, outer).value_or(Type{});
  return {.form = Form::kCallable, .is_temporary = true, .arguments = arena_.list({result})};
}

}  // namespace assay::resolve::symbols
