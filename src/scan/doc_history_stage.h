#pragma once

#include <string>

#include "git/repository.h"
#include "link/context.h"
#include "model/rows.h"
#include "store/database.h"

namespace assay::scan {

/// Asks the history what became of the names that docs use and the tree lacks. `database` shows
/// the revision being scanned, with its facts and blame.
void trace_stale_names(const git::Repository& repository, const std::string& commit,
                       const link::Context& context, const store::Database& database, Rows& rows);

}  // namespace assay::scan
