#pragma once

#include "analyze/context.h"
#include "analyze/dependencies/dependency.h"
#include "model/rows.h"

namespace assay::analyze {

/// Sets each dependency's advisory status from the records at `context.advisories`, and adds the
/// rows of `vulnerabilities`. A dependency's position must be the number of its row.
void match_advisories(const Context& context, Dependencies& all, Rows& rows);

}  // namespace assay::analyze
