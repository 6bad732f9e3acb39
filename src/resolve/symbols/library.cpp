#include "resolve/symbols/library.h"

#include "support/text.h"

namespace assay::resolve::symbols {
namespace {

/// Types share their parts, so a comparison of all of them could take exponential time.
constexpr int kMostComparedLevels = 3;
constexpr size_t kMostComparedArguments = 8;

/// As on a 64-bit Unix; empty for any other name.
std::string_view builtin_behind(std::string_view name) {
  if (!name.ends_with("_t")) return {};
  if (is_one_of(name, {"size_t", "uint64_t", "uintptr_t"})) return "unsigned long";
  if (is_one_of(name, {"int64_t", "ssize_t", "ptrdiff_t", "intptr_t", "off_t"})) return "long";
  if (name == "int32_t") return "int";
  if (name == "uint32_t") return "unsigned";
  if (name == "int16_t") return "short";
  if (name == "uint16_t") return "unsigned short";
  return name == "uint8_t" ? "unsigned char" : "";
}

}  // namespace

Likeness compare(const Type& left, const Type& right, int depth) {
  using enum Type::Form;
  if (!left.is_known() || !right.is_known()) {
    const bool is_one_parameter = left.is(kDependent) && right.is(kDependent) && left.id != 0 &&
                                  left.id == right.id && left.pointers == right.pointers;
    return is_one_parameter ? Likeness::kSame : Likeness::kUnknown;
  }
  if (left.form != right.form || left.id != right.id || left.pointers != right.pointers) {
    // A name from outside the tree may be an alias of anything, and a constant may equal another.
    const bool may_be_alias = left.is(kOutside) || right.is(kOutside);
    return may_be_alias || left.is(kConstant) ? Likeness::kUnknown : Likeness::kDifferent;
  }
  if (left.is(kCallable) || (left.is(kConstant) && left.id == 0)) return Likeness::kUnknown;
  Likeness all = Likeness::kSame;
  const size_t count =
      std::min({left.arguments.size(), right.arguments.size(), kMostComparedArguments});
  for (size_t at = 0; at < count && depth < kMostComparedLevels; ++at) {
    all = std::min(all, compare(left.arguments[at], right.arguments[at], depth + 1));
  }
  return all;
}

Library::Family Library::family_of(const Type& type) const {
  if (!type.is(Type::Form::kOutside)) return Family::kOther;
  const std::string_view name = entities_.text(type.id);
  if (is_one_of(name, {"string", "string_view", "basic_string"})) return Family::kString;
  if (type.arguments.empty()) return Family::kOther;
  if (name.ends_with("_ptr") || name == "iterator") return Family::kPointer;
  if (is_one_of(name, {"optional", "atomic", "reference_wrapper", "future", "StatusOr"})) {
    return Family::kOptional;
  }
  if (name.ends_with("set") || name.ends_with("queue") || name.ends_with("list") ||
      is_one_of(name, {"vector", "array", "deque", "stack", "span", "Span", "InlinedVector",
                       "SmallVector", "ArrayRef"})) {
    return Family::kSequence;
  }
  if (name.ends_with("map") && type.arguments.size() > 1) return Family::kMap;
  if (name == "pair" || name == "tuple") return Family::kTuple;
  return name == "function" ? Family::kFunction : Family::kOther;
}

Type Library::make(std::string_view name, std::initializer_list<Type> arguments) {
  return {.form = Type::Form::kOutside,
          .is_temporary = true,
          .id = entities_.name(name),
          .arguments = arena_.list(arguments)};
}

Type Library::type(NameId name, std::span<const Type> arguments, const Type& owner) {
  const std::string_view text = entities_.text(name);
  if (const std::string_view known = builtin_behind(text); !known.empty()) return builtin(known);
  const Type plain = {.form = Type::Form::kOutside, .id = name, .arguments = arguments};
  // `enable_if_t<C, T>` and `typename decay<T>::type` are one thing.
  const Type& trait = text == "type" ? owner : plain;
  if (trait.is(Type::Form::kOutside) && !trait.arguments.empty()) {
    const std::string_view trait_name = entities_.text(trait.id);
    if (trait_name.starts_with("enable_if")) return trait.argument(1);
    if (trait_name.starts_with("decay") || trait_name.starts_with("remove_c") ||
        trait_name.starts_with("remove_ref")) {
      return trait.argument(0);
    }
    if (text == "type" || text.ends_with("_t")) return {};
  }
  if (owner.arguments.empty()) return plain;
  if (family_of(owner) == Family::kOther) return {};
  if (text.ends_with("iterator")) return make("iterator", {element(owner)});
  if (text == "size_type") return builtin("unsigned long");
  if (text == "mapped_type") return owner.argument(1);
  return text.ends_with("reference") || is_one_of(text, {"value_type", "element_type"})
             ? element(owner)
             : Type{};
}

Type Library::element(const Type& type) {
  switch (family_of(type)) {
    case Family::kString:
      return builtin("char");
    case Family::kMap:
      return make("pair", {type.argument(0), type.argument(1)}).within(type);
    case Family::kSequence:
    case Family::kOptional:
      return type.argument(0).within(type);
    default:
      return type.argument(0).temporary(false);
  }
}

Type Library::index(const Type& type) {
  const Family family = family_of(type);
  if (family == Family::kMap) return type.argument(1).within(type);
  return family == Family::kOther ? Type{} : element(type);
}

Type Library::member_of_container(const Type& type, std::string_view name) {
  if (is_one_of(name, {"size", "length", "count", "capacity"})) return builtin("unsigned long");
  if (is_one_of(name, {"empty", "contains"})) return builtin("bool");
  if (name == "at") return index(type);
  if (is_one_of(name, {"front", "back", "top", "emplace_back"})) return element(type);
  if (family_of(type) == Family::kString) {
    Type text = builtin("char").pointer();
    text.is_const = true;
    if (name == "c_str" || name == "data") return text;
    return name == "substr" || name == "append" ? type.temporary() : Type{};
  }
  if (name == "data") return element(type).pointer();
  const Type iterator = make("iterator", {element(type)});
  if (name.ends_with("begin") || name.ends_with("end") || name.ends_with("_bound") ||
      name == "find" || name == "erase") {
    return iterator;
  }
  return family_of(type) == Family::kMap && (name == "insert" || name.ends_with("emplace"))
             ? make("pair", {iterator, builtin("bool")})
             : Type{};
}

Type Library::member(const Type& type, NameId name) {
  const std::string_view text = entities_.text(name);
  switch (family_of(type)) {
    case Family::kPointer:
      if (text == "lock") return type;
      return text == "get" || text == "release" ? element(type).pointer() : Type{};
    case Family::kOptional:
      return is_one_of(text, {"value", "value_or", "load", "get", "emplace"}) ? element(type)
                                                                              : Type{};
    case Family::kTuple:
      return text == "first" || text == "second"
                 ? type.argument(text == "first" ? 0 : 1).within(type)
                 : Type{};
    case Family::kSequence:
    case Family::kMap:
    case Family::kString:
      return member_of_container(type, text);
    default:
      return {};
  }
}

std::optional<Type> Library::call(NameId name, std::span<const Type> template_arguments,
                                  std::span<const Type> arguments) {
  const std::string_view text = entities_.text(name);
  const Type first = arguments.empty() ? Type{} : arguments[0];
  if (!template_arguments.empty()) {
    const Type& given = template_arguments[0];
    if (text == "make_unique") return make("unique_ptr", {given});
    if (text == "make_shared" || text.ends_with("_pointer_cast"))
      return make("shared_ptr", {given});
    if (is_one_of(text, {"declval", "any_cast", "min", "max"})) return given;
    if (text == "get") return given.is(Type::Form::kConstant) ? Type{} : given;
  }
  if (text == "move" && arguments.size() == 1) return first.temporary();
  if (is_one_of(text, {"forward", "min", "max", "ref", "cref", "next", "prev", "find", "find_if",
                       "lower_bound", "upper_bound", "exchange", "max_element", "min_element"})) {
    return first;
  }
  if (text == "to_string") return make("string", {});
  if (text == "make_pair" && arguments.size() == 2) return make("pair", {first, arguments[1]});
  return std::nullopt;
}

}  // namespace assay::resolve::symbols
