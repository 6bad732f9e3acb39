#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace assay::resolve {

/// What a mention stands for. The outcomes are those of the view `doc_references`.
struct DocResolution {
  // clang-format off
  enum class Outcome : uint8_t {
    kFound, kDeprecated, kGenerated, kExternal, kMissing, kMissingAnchor, kUnknown
  };
  // clang-format on

  Outcome outcome = Outcome::kUnknown;
  std::string target;              ///< What was found; for something missing, a likely match.
  std::vector<std::string> tried;  ///< Paths from the root at which nothing was found.
};

}  // namespace assay::resolve
