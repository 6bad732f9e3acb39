#pragma once

#include "link/registrations/macro_table.h"
#include "model/rows.h"

namespace assay::link {

/// How deep each function-like macro's definition goes through others.
void add_macro_chains(const Tree& tree, const MacroTable& table, Rows& rows);

}  // namespace assay::link
