#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace assay::resolve::bazel {

/// A string, or a list or dictionary. As in CMake's values, an unknown part is "${NAME}".
struct Value {
  /// A list's items and positional arguments have no key.
  using Entries = std::vector<std::pair<std::string, Value>>;

  std::string text;
  std::shared_ptr<const Entries> entries;

  /// Null if there is no such key.
  const Value* find(std::string_view key) const;
  /// Itself, or a list's items.
  std::vector<std::string> strings() const;
};

Value unknown_value(std::string_view name = "value");
/// Both are unknown past a limit of size.
Value text_value(std::string text);
Value container(Value::Entries entries);

Value sum_of(const Value& left, const Value& right);
Value percent_format(const Value& format, const Value& values);
Value item_of(const Value& owner, const Value& key);
/// The items of all the lists among which select() chooses. Adds their number to `steps`.
Value any_choice(const Value& choices, size_t& steps);
/// Unknown for any method but the few that build a URL or a name. A slice is the method ":".
Value call_method(const Value& owner, std::string_view method, const Value& arguments);

}  // namespace assay::resolve::bazel
