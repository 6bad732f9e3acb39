#include <cmath>

#include <fmt/core.h>

#include "assay/error.h"
#include "compare/comparison.h"
#include "support/text.h"

namespace assay::compare {

Gates::Gates(const std::string& fail_on, std::optional<double> largest_drop)
    : max_drop(largest_drop) {
  if (!is_one_of(fail_on, {"", "new", "new:note", "new:warning", "new:error"})) {
    throw Error(
        fmt::format("--fail-on takes new, new:note, new:warning or new:error, not '{}'", fail_on));
  }
  if (max_drop && (std::isnan(*max_drop) || *max_drop < 0)) {
    throw Error("--max-drop takes a number of points from 0 up");
  }
  if (!fail_on.empty()) least_severity = fail_on == "new" ? "note" : split(fail_on, ':').back();
}

std::vector<std::string> Gates::check(const Diff& diff) const {
  std::vector<std::string> failures;
  // Sums in another order differ in their last bits.
  constexpr double kRounding = 1e-9;
  if (max_drop && diff.gated_before && diff.gated_after &&
      *diff.gated_before - *diff.gated_after > *max_drop + kRounding) {
    failures.push_back(fmt::format(
        "the total without the rules about history fell by {:.3g}, from {:.3f} to {:.3f}, and "
        "--max-drop allows {}",
        *diff.gated_before - *diff.gated_after, *diff.gated_before, *diff.gated_after, *max_drop));
  }
  for (const StoredFinding& finding : diff.added) {
    if (least_severity.empty() || rank_of(finding.severity) > rank_of(least_severity)) continue;
    failures.push_back(fmt::format("new {} at {}:{} {} [{}]: {}", finding.severity, finding.path,
                                   finding.line, finding.symbol, finding.rule, finding.message));
  }
  return failures;
}

}  // namespace assay::compare
