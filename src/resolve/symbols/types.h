#pragma once

#include <algorithm>
#include <memory>
#include <memory_resource>
#include <span>

#include "resolve/symbols/entities.h"

namespace assay::resolve::symbols {

/// As much of a type as finding members and choosing overloads needs.
struct Type {
  enum class Form : uint8_t {
    kUnknown,
    kDependent,  ///< A template's parameter, whose name is `id`; 0 for what derives from one.
    kBuiltin,    ///< `id` is its name.
    kNull,
    kRecord,     ///< `id` is its entity.
    kEnum,       ///< Likewise.
    kOutside,    ///< The tree does not declare it. `id` is the last part of its name.
    kCallable,   ///< A function or a lambda. The first argument is its result.
    kConstant,   ///< As a template's argument. `id` is its entity, or 0.
    kNamespace,  ///< `id` is its entity.
    kBindings,   ///< No type: the arguments of the function template or specialisation `id`.
  };

  Form form = Form::kUnknown;
  uint8_t pointers = 0;
  bool is_const = false;  ///< Of what the pointers lead to.
  bool is_temporary = false;
  bool is_zero = false;   ///< The literal, which is also a null pointer.
  bool is_array = false;  ///< A string literal; other arrays are not told from pointers.
  bool is_vague = false;  ///< Another specialisation of the template may be meant.
  uint32_t id = 0;
  int python_scope = -1;  ///< Of a value that is a Python module or class, among the file's.
  std::span<const Type> arguments;
  const Type* outer = nullptr;  ///< The class around it, whose arguments its members may name.

  bool is(Form wanted) const { return form == wanted; }
  bool is_known() const { return form > Form::kDependent; }
  bool is_object() const { return form == Form::kRecord && pointers == 0; }
  Type argument(size_t position) const {
    return position < arguments.size() ? arguments[position] : Type{};
  }
  Type pointer() const {
    Type result = *this;
    ++result.pointers;
    return result.temporary();
  }
  Type temporary(bool is_so = true) const {
    Type result = *this;
    result.is_temporary = is_so;
    return result;
  }
  /// As a part of `whole`, which passes on its constness.
  Type within(const Type& whole) const {
    Type result = temporary(false);
    result.is_const |= pointers == 0 && whole.is_const;
    return result;
  }
};

enum class Likeness : uint8_t { kDifferent, kUnknown, kSame };
/// Of the types themselves and their arguments, blind to const.
Likeness compare(const Type& left, const Type& right, int depth = 0);

/// Holds what types point to, until one file has been resolved.
class Arena {
 public:
  template <typename T>
  std::span<T> make(size_t count) {
    T* items = std::pmr::polymorphic_allocator<T>(&memory_).allocate(count);
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }
  template <typename T>
  std::span<const T> keep(std::span<const T> items) {
    if (items.empty()) return {};
    T* copy = std::pmr::polymorphic_allocator<T>(&memory_).allocate(items.size());
    std::ranges::uninitialized_copy(items, std::span(copy, items.size()));
    return {copy, items.size()};
  }
  std::span<const Type> list(std::initializer_list<Type> types) { return keep<Type>(types); }
  const Type* keep(const Type& type) { return list({type}).data(); }

 private:
  std::pmr::monotonic_buffer_resource memory_{size_t{1} << 16};
};

}  // namespace assay::resolve::symbols
