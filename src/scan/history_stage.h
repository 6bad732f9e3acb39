#pragma once

#include <string>

#include "git/repository.h"
#include "history/recorded_history.h"
#include "model/rows.h"
#include "resolve/context.h"
#include "store/write_queue.h"

namespace assay::scan {

/// Stores commits and blame within the caller's transaction, and adds the revision's own rows.
/// For a work tree, `commit` is HEAD and the changed files' blobs are not in it. `diffs` may be
/// null.
history::RecordedHistory record_history(const git::Repository& repository,
                                        const store::Database& database, store::WriteQueue& writes,
                                        const std::string& commit, const resolve::Context& context,
                                        const FileReader& read, history::DiffCache* diffs,
                                        Rows& rows);

}  // namespace assay::scan
