#pragma once

#include <string>

#include "store/database.h"
#include "store/table_spec.h"

namespace assay::store {

/// Stored as SQLite's user_version.
constexpr int kFormatVersion = 1;

/// All of queries/schema/ as one.
const SchemaFile& declared_schema();

/// Throws Error unless the file is an index of a format that this build reads.
void check_format(const Database& database, const std::string& path);
/// Whether the index has this build's tables and views.
bool has_current_schema(const Database& database);
/// Adds what an index of an earlier build lacks, and lays the views anew. Loses no data.
void apply_schema(const Database& database);

}  // namespace assay::store
