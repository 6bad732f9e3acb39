#pragma once

#include "analyze/context.h"
#include "model/rows.h"

namespace assay::analyze {

/// The public headers, and what users can reach in them. Needs `build`.
void analyze_api(Context& context, Rows& rows);
/// The owners that CODEOWNERS gives each file.
void analyze_owners(Context& context, Rows& rows);

}  // namespace assay::analyze
