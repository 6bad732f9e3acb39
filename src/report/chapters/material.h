#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "store/database.h"

namespace assay::report {

/// What the chapters are made from.
struct Material {
  const store::Database& database;
  /// A file's content at the shown revision; nothing if the repository is no longer at hand.
  std::function<std::optional<std::string>(std::string_view path)> read_source;
  std::string standing;  ///< Of the total, as the scorecard words it.
};

}  // namespace assay::report
