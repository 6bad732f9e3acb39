#pragma once

// What every build system's reader says of a declaration.

#include <compare>
#include <cstdint>
#include <optional>

#include "model/tree.h"

namespace assay::resolve {

struct Site {
  FileId file = 0;
  int line = 0;

  auto operator<=>(const Site&) const = default;
};

/// Whether a build can get to a place, from the least sure to the surest.
enum class Reach : uint8_t { kNo, kPossibly, kYes };
inline std::optional<bool> is_reached(Reach reach) {
  return reach == Reach::kPossibly ? std::nullopt : std::optional(reach == Reach::kYes);
}

}  // namespace assay::resolve
