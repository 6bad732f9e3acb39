#pragma once

#include <string>
#include <vector>

#include "compare/stored_finding.h"
#include "compare/summary.h"
#include "report/sarif_log.h"

namespace assay::report {

/// With the revision's rules, and no results yet.
SarifRun start_run(const compare::Summary& revision, std::string category);
/// The gravest first; within a severity the rules take turns, so that a cut silences none of them.
void add_results(const std::vector<compare::StoredFinding>& findings, const char* state,
                 SarifRun& run);

}  // namespace assay::report
