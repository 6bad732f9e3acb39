#pragma once

// The changes to the public API, in each form that `diff` and `impact` print.

#include "compare/api/changes.h"
#include "report/changes/diff_outline.h"
#include "report/json_values.h"
#include "report/sarif_log.h"

namespace assay::report {

/// A class that came, went or moved stands for its members.
DiffSection api_section(const compare::ApiDiff& api);
Json api_json(const compare::ApiDiff& api);
/// Breaks are errors, and the other changes notes.
void add_api_results(const compare::ApiDiff& api, SarifRun& run);

}  // namespace assay::report
