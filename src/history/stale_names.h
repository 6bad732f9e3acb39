#pragma once

#include "analyze/context.h"
#include "git/repository.h"
#include "history/recorded_history.h"
#include "model/rows.h"

namespace assay::history {

/// Asks the history what became of the names that docs use and the tree lacks.
void trace_stale_names(const git::Repository& repository, const RecordedHistory& recorded,
                       const analyze::Context& context, Rows& rows);

}  // namespace assay::history
