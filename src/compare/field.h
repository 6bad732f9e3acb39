#pragma once

// Repositories side by side, under one policy.

#include <optional>
#include <string>
#include <vector>

#include "compare/explanation.h"
#include "compare/operator_table.h"
#include "compare/summary.h"
#include "scan/scanner.h"

namespace assay::compare {

struct Entrant {
  Summary summary;  ///< Its label is unique in the field.
  std::string path;
  int64_t own_lines = 0;
  bool is_in_benchmark = false;
  int64_t risks = 0;
  Explanation against_first;  ///< By measure alone.
};

/// The total, a dimension or a measure, across the repositories.
struct Contest {
  enum class Kind : uint8_t { kTotal, kDimension, kMeasure };

  struct Result {
    std::optional<double> score;
    Bounds bounds;
    std::optional<score::Sum> sum;  ///< Of a measure.
    std::string missing;            ///< Why there is no score.
  };

  Kind kind = Kind::kTotal;
  std::string id;
  std::string dimension;
  std::string title;
  std::string unit;
  std::vector<Result> results;    ///< One for each entrant.
  bool is_higher_better = false;  ///< Of a measure's share.

  /// The entrants whose whole interval lies under this one's, and whose share is worse.
  std::vector<size_t> behind(size_t entrant) const;
};

struct Field {
  std::vector<Entrant> entrants;
  std::vector<Contest> contests;  ///< The total, then each dimension before its measures.
  OperatorTable operators;
  std::vector<std::string> notices;
};

/// Scans what the indexes lack, at each path's HEAD. `options.path` is not read.
Field compare_repositories(const std::vector<std::string>& paths, scan::Options options,
                           Progress& progress);

}  // namespace assay::compare
