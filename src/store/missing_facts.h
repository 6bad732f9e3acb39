#pragma once

#include <string_view>

#include "store/database.h"
#include "support/progress.h"

namespace assay::store {

/// Keeps a user's query from answering "none" where the shown revision never had the facts. Throws
/// Error if it names a view or column that is newer than the revision's scan. Warns if `*` brings
/// in such a column, or if it reads facts that the scan's options left out.
void require_facts(const Database& database, std::string_view sql, Progress& progress);

}  // namespace assay::store
