#pragma once

#include <functional>
#include <span>

#include "analyze/context.h"
#include "model/rows.h"

namespace assay::scan {

/// The first pass: resolves the build, with the third parties as its observer.
void run_build_pass(analyze::Context& context, Rows& rows);

/// Runs every pass of resolve/ and analyze/. Each hands its rows to `store`, on any thread.
void run_tree_passes(analyze::Context& context, std::span<const FileId> traced,
                     const std::function<void(Rows)>& store);

/// Only as much as it takes to trace the names of those files. It keeps no rows.
void run_tracing_passes(analyze::Context& context, std::span<const FileId> traced);

}  // namespace assay::scan
