#pragma once

#include "model/rows.h"
#include "resolve/macros/macro_table.h"

namespace assay::analyze {

/// How deep each function-like macro's definition goes through others of its file.
void add_macro_chains(const resolve::MacroTable& table, Rows& rows);

}  // namespace assay::analyze
