#pragma once

#include "link/registrations/macro_table.h"
#include "model/rows.h"

namespace assay::link {

/// How deep each function-like macro's definition goes through others of its file.
void add_macro_chains(const MacroTable& table, Rows& rows);

}  // namespace assay::link
