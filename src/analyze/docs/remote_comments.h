#pragma once

#include "analyze/passes.h"

namespace assay::analyze {

/// Finds the comments that explain a header's declarations from elsewhere.
void add_remote_comments(const Context& context, Rows& rows);

}  // namespace assay::analyze
