#pragma once

// The language of the reports. As with gettext, a process has one, and it is English until set.

#include <string>
#include <string_view>

#include <fmt/format.h>

namespace assay::report {

/// "en" or "zh". Call it before rendering starts.
void set_language(std::string_view code);
bool is_english();
/// The PO text of the language's catalogue of that name, such as "chapters".
std::string_view catalogue_text(std::string_view name);

std::string format_translated(fmt::string_view english, fmt::format_args arguments);

/// fmt::format in the language. A test finds each literal, so it must be written in the call.
template <typename... Args>
std::string tr(fmt::format_string<const Args&...> english, const Args&... arguments) {
#if FMT_VERSION >= 100000
  return format_translated(english.get(), fmt::make_format_args(arguments...));
#else
  return format_translated(english, fmt::make_format_args(arguments...));
#endif
}

/// English text of the index in the language, or as it is if the catalogue does not recognise it.
std::string translated(std::string_view english);
/// The same for the text of a rule, a measure or a dimension. That of a user's rule stays.
std::string translated(std::string_view owner, std::string_view english);
std::string translated_unit(std::string_view owner, std::string_view unit);

}  // namespace assay::report
