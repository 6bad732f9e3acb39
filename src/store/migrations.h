#pragma once

#include <string>

#include "store/database.h"

namespace assay::store {

/// Stored as SQLite's user_version.
constexpr int kFormatVersion = 2;

/// Throws Error unless the file is an index of a format that this build reads.
void check_format(const Database& database, const std::string& path);
/// Whether it has this build's format, tables and views.
bool is_current(const Database& database);
/// Makes an empty database an index.
void create_index(const Database& database);
/// Runs each step from the index's format on, in a transaction of its own, then adds what this
/// build declares. Killed at any point, it leaves a whole index of one format or the next.
void migrate(const Database& database);
/// Makes the file give back the pages that a transaction frees, as a checkout that is replaced
/// does.
void shrink_on_commit(const Database& database);

}  // namespace assay::store
