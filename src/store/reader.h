#pragma once

#include <cstdint>
#include <string>

#include "store/database.h"

namespace assay::store {

using RevisionId = int64_t;

/// Opens an index read-only with its views on `revision`, or on that of the last scan if it is 0.
/// An older index is migrated in a temporary copy.
/// Beside SQLite's own functions it has REGEXP, file_name, parent_folder, stem, extension,
/// is_under and matches_glob. Throws Error if the file is missing or not a usable index.
Database open_reader(const std::string& path, RevisionId revision = 0);

}  // namespace assay::store
