#pragma once

#include "analyze/context.h"
#include "git/repository.h"
#include "model/rows.h"
#include "scan/history_stage.h"

namespace assay::scan {

/// Asks the history what became of the names that docs use and the tree lacks.
void trace_stale_names(const git::Repository& repository, const RecordedHistory& recorded,
                       const analyze::Context& context, Rows& rows);

}  // namespace assay::scan
