#pragma once

#include <functional>

#include "link/context.h"
#include "model/rows.h"

namespace assay::link {

/// Runs every pass of passes.h. `keep` gets the rows of each, one call at a time on any thread, so
/// that they can be stored while the slowest pass still runs.
void link_tree(Context& context, const std::function<void(Rows)>& keep);

}  // namespace assay::link
