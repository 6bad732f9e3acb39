#pragma once

#include <vector>

#include "link/context.h"
#include "model/rows.h"

namespace assay::link {

/// Runs every pass of passes.h, and returns the rows of each.
std::vector<Rows> link_tree(Context& context);

}  // namespace assay::link
