#pragma once

#include <string>
#include <vector>

#include "cli/arguments.h"
#include "store/reader.h"

namespace assay::cli {

/// --db, or else the index of the repository at PATH or --repo.
std::string index_path(const Arguments& arguments);
/// The stored revisions that a name stands for, the last used first. Throws Error if there is none.
std::vector<store::RevisionId> stored_revisions(const Arguments& arguments,
                                                const std::string& name);
/// Throws Error if --db holds only other repositories than --repo.
void require_own_index(const Arguments& arguments);
/// The index with its views on --rev, or on the last scan. `scored` passes over what only
/// `conform` stored.
store::Database open_index(const Arguments& arguments, bool scored = false);

}  // namespace assay::cli
