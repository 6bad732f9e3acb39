#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compare/diff.h"
#include "scan/scanner.h"

namespace assay::compare {

/// What makes a comparison fail.
struct Gates {
  /// `fail_on` is empty, "new" or "new:SEVERITY". Throws Error if it is not, or the drop is
  /// negative.
  Gates(const std::string& fail_on, std::optional<double> largest_drop);

  /// A sentence for each reason to fail.
  std::vector<std::string> check(const Diff& diff) const;

  std::string least_severity;  ///< Empty if new findings pass.
  std::optional<double> max_drop;
};

/// `revisions` is BASE HEAD, BASE..HEAD or BASE...HEAD; HEAD may be left out, and with `worktree`
/// BASE too. Scans what the index lacks, both sides under BASE's policy.
Diff compare_revisions(scan::Scanner& scanner, const std::vector<std::string>& revisions,
                       bool worktree);

}  // namespace assay::compare
