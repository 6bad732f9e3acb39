#pragma once

#include "store/database.h"

namespace assay::store {

/// Adds REGEXP and the path functions that rules and queries may use.
void add_sql_functions(const Database& database);

}  // namespace assay::store
