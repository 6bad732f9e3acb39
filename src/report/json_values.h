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

}  // namespace assay::report
