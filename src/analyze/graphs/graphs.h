#pragma once

#include "analyze/context.h"
#include "model/rows.h"
#include "resolve/layout/libraries.h"

namespace assay::analyze {

/// Fan-in, reach and header cycles.
void link_file_graph(const Context& context, Rows& rows);
/// Modules, their dependencies, levels and cycles.
void link_module_graph(const Context& context, const resolve::Libraries& libraries, Rows& rows);
/// Includes between the subfolders of one module, and the headers of its private folders.
void link_module_parts(const Context& context, const resolve::Libraries& libraries, Rows& rows);

}  // namespace assay::analyze
