#pragma once

#include <functional>

#include "analyze/context.h"
#include "model/rows.h"

namespace assay::scan {

/// The first pass: resolves the build, with the third parties as its observer.
void run_build_pass(analyze::Context& context, Rows& rows);

/// Runs every pass of resolve/ and analyze/. `keep` gets the rows of each, one call at a time on
/// any thread, so that they can be stored while the slowest pass still runs.
void run_tree_passes(analyze::Context& context, const std::function<void(Rows)>& keep);

}  // namespace assay::scan
