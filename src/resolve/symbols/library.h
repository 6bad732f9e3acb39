#pragma once

#include <optional>

#include "resolve/symbols/types.h"

namespace assay::resolve::symbols {

/// What the standard library's types and functions yield. The tree does not declare them, so they
/// are known by the last part of their names, which their look-alikes in other libraries share.
class Library {
 public:
  enum class Family : uint8_t {
    kOther,
    kPointer,
    kOptional,
    kSequence,
    kMap,
    kTuple,
    kString,
    kFunction
  };

  Library(const Entities& entities, Arena& arena) : entities_(entities), arena_(arena) {}

  Family family_of(const Type& type) const;
  Type builtin(std::string_view name) const {
    return {.form = Type::Form::kBuiltin, .is_temporary = true, .id = entities_.name(name)};
  }
  /// A type that the tree does not declare. `owner` is its qualifier.
  Type type(NameId name, std::span<const Type> arguments, const Type& owner);
  /// What `*`, `->` or a loop over it gives.
  Type element(const Type& type);
  Type index(const Type& type);
  Type member(const Type& type, NameId name);
  /// Nothing if the function is not one of the library's.
  std::optional<Type> call(NameId name, std::span<const Type> template_arguments,
                           std::span<const Type> arguments);

 private:
  Type make(std::string_view name, std::initializer_list<Type> arguments);
  Type member_of_container(const Type& type, std::string_view name);

  const Entities& entities_;
  Arena& arena_;
};

}  // namespace assay::resolve::symbols
