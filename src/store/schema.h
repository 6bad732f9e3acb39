#pragma once

#include <string>
#include <string_view>

#include "store/database.h"
#include "store/table_spec.h"

namespace assay::store {

/// All of queries/schema/ as one.
const SchemaFile& declared_schema();
/// Null if no `FACTS` has that name.
const TableSpec* declared_table(std::string_view name);
/// Each comes after those that it refers to.
const std::vector<const TableSpec*>& tables_in_reference_order();

/// Whether the index has this build's tables and views.
bool has_current_schema(const Database& database);
/// Adds the tables and columns that the index lacks, records that its revisions lack them, and lays
/// the views anew. Loses no data.
void apply_schema(const Database& database);

}  // namespace assay::store
