#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace assay::config {

/// A TOML value with the place it was written. Asking for what is absent gives an absent setting.
struct Setting {
  enum class Type : uint8_t { kAbsent, kString, kNumber, kBoolean, kArray, kTable };

  Type type = Type::kAbsent;
  std::string key;  ///< Within its table.
  std::string text;
  double number = 0;           ///< 1 or 0 for a boolean.
  std::vector<Setting> items;  ///< Of an array or a table.
  std::string file;
  int line = 0;

  bool is_set() const { return type != Type::kAbsent; }
  const Setting& operator[](std::string_view name) const;
  double number_or(double fallback) const { return is_set() ? number : fallback; }
  int integer_or(int fallback) const { return is_set() ? static_cast<int>(number) : fallback; }
  bool boolean_or(bool fallback) const { return is_set() ? number != 0 : fallback; }
  /// The strings of an array, or the one string.
  std::vector<std::string> strings() const;
  std::string to_json() const;

  /// Throws Error as "file:line: message".
  [[noreturn]] void fail(std::string_view message) const;
};

/// Throws Error with the file and line of a syntax error.
Setting parse_toml(std::string_view text, const std::string& file);

}  // namespace assay::config
