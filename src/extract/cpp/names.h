#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "extract/cpp/reading.h"

namespace assay::extract {

/// A name such as `a::B<T>::operator()`. Positions are in a Reading.
struct Name {
  std::vector<std::string_view> qualifiers;
  std::string text;  ///< The last part, without template arguments.
  size_t at = 0;     ///< Where the last part starts.
  size_t end = 0;
  bool is_global = false;   ///< It starts with `::`.
  bool is_special = false;  ///< An operator or a destructor.
  bool is_plain = true;     ///< One identifier and nothing else.

  bool looks_like_macro() const;
};

std::optional<Name> read_name(const Reading& tokens, size_t at);
/// The name at `at`, with the macro arguments that follow it as part of its text.
Name with_macro_arguments(const Reading& tokens, Name name);

/// UPPER_CASE and longer than a template parameter, or reserved like `__device__`.
bool looks_like_macro(std::string_view word);
/// Symbol::kDeprecated if the word is an attribute or macro that says so, else 0.
uint32_t deprecation_in(std::string_view word);
/// One past the attribute that starts at `at`, or `at`. Adds what it says to `flags`.
size_t after_attribute(const Reading& tokens, size_t at, uint32_t& flags);
/// One past the constraint that follows a `requires` at `at`.
size_t after_constraint(const Reading& tokens, size_t at);

/// Whether it is a macro that groups tests.
bool names_suite(std::string_view macro);

}  // namespace assay::extract
