#pragma once

#include <string>
#include <vector>

#include "compare/diff.h"
#include "scan/scanner.h"

namespace assay::compare {

/// `revisions` is BASE HEAD, BASE..HEAD or BASE...HEAD; HEAD may be left out, and with `worktree`
/// BASE too. Scans what the index lacks, both sides under BASE's policy.
Diff compare_revisions(scan::Scanner& scanner, const std::vector<std::string>& revisions,
                       bool worktree);

}  // namespace assay::compare
