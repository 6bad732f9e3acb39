#pragma once

// A diff in words, for the forms that people read. Nothing here is escaped.

#include <optional>
#include <string>
#include <vector>

#include "compare/diff.h"

namespace assay::report {

struct DiffItem {
  std::string tag;    ///< As in "warning" or "bumped".
  std::string place;  ///< path:line
  std::string name;
  std::string text;
};

struct DiffSection {
  std::string title;
  std::vector<DiffItem> items;
};

/// Those that have items, the most pressing first.
std::vector<DiffSection> outline_diff(const compare::Diff& diff);

/// The total, the total that gates if that moved otherwise, and the dimensions.
std::vector<compare::DimensionChange> score_rows(const compare::Diff& diff);

/// As in "v1.0 (0123456789)".
std::string describe_side(const compare::Summary& side);
/// As in "2 new, 1 fixed, 0 worse".
std::string describe_counts(const compare::Diff& diff);
/// As in "long-function 3 → 5, ...": the first few whose counts changed.
std::string describe_rules(const compare::DimensionChange& dimension);

/// These three give "n/a" for what does not apply.
std::string format_score(std::optional<double> score);
std::string format_count(std::optional<double> count);
std::string format_change(std::optional<double> before, std::optional<double> after);

}  // namespace assay::report
