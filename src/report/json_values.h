#pragma once

#include <optional>
#include <string>

#include <nlohmann/json.hpp>

namespace assay::report {

using Json = nlohmann::ordered_json;

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

inline Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

/// Ends in a newline. Bytes that are not UTF-8 become U+FFFD.
inline std::string dump(const Json& document, int indent = 2) {
  return document.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace assay::report
