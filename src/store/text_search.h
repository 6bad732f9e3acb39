#pragma once

#include <cstddef>

#include "store/database.h"

struct sqlite3_context;

namespace assay::store {

/// Replaces SQLite's instr, replace, trim, LIKE and GLOB by functions that count against a
/// sandbox's budget. Each can compare every byte of one argument with every byte of another within
/// one step, which nothing interrupts.
void add_metered_searches(const Database& database);

/// Charges a search of `text_bytes` for `pattern_bytes`. False, with the function's result set to
/// the error, if it alone may pass the budget.
bool afford_search(sqlite3_context* context, size_t text_bytes, size_t pattern_bytes);

}  // namespace assay::store
