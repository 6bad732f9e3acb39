#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compare/explanation.h"
#include "compare/summary.h"

namespace assay::scan {
class Scanner;
}

namespace assay::compare {

/// One figure across the releases; nothing where it does not apply.
struct Series {
  enum class Kind : uint8_t { kScore, kMeasure, kRule };

  Kind kind = Kind::kScore;
  std::string name;  ///< "total", a dimension, a key measure, or a rule whose findings it counts.
  std::vector<std::optional<double>> values;
};

struct Trend {
  std::vector<Summary> releases;
  std::vector<Explanation> moves;  ///< For each release, since the one before it.
  std::vector<Series> series;
  std::vector<std::string> notices;
};

/// Numbers count by their value, and a pre-release such as "v2.0-rc1" comes before its release.
bool precedes_in_version(std::string_view a, std::string_view b);

/// Scans the tags that match the glob, then `revisions`, all under the newest one's policy. Names
/// that are versions are put in order; the others keep their places.
Trend follow_trend(scan::Scanner& scanner, const std::string& tags,
                   const std::vector<std::string>& revisions);

}  // namespace assay::compare
