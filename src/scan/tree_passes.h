#pragma once

#include <functional>
#include <span>

#include "analyze/context.h"
#include "model/rows.h"
#include "scan/build_pass.h"

namespace assay::scan {

/// Runs every pass of resolve/ and analyze/. Each hands its rows to `store`, on any thread.
void run_tree_passes(analyze::Context& context, BuildCache& build, std::span<const FileId> traced,
                     const std::function<void(Rows)>& store);

/// Only as much as it takes to trace the names of those files. It keeps no rows.
void run_tracing_passes(analyze::Context& context, BuildCache& build,
                        std::span<const FileId> traced);

}  // namespace assay::scan
