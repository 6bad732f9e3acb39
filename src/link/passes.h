#pragma once

#include "link/context.h"
#include "model/rows.h"

namespace assay::link {

// These run first, side by side.

/// CMake, dependencies, options and generated files. Sets `build`.
void link_build(Context& context, Rows& rows);
/// Resolves imports. Sets `python`.
void link_python(Context& context, Rows& rows);
/// Clone classes.
void link_clones(Context& context, Rows& rows);

// These follow in this order, and may read the results of those before them.

/// Sets `includes`.
void link_includes(Context& context, Rows& rows);
/// Sets `registrations`.
void link_registrations(Context& context, Rows& rows);

// These run side by side afterwards.

/// File and module graphs, cycles and layers.
void link_graphs(Context& context, Rows& rows);
/// Class hierarchies, and what is unused or deprecated.
void link_code(Context& context, Rows& rows);
/// What each test exercises.
void link_tests(Context& context, Rows& rows);
/// Resolves what documents and comments name. Sets `docs`.
void link_docs(Context& context, Rows& rows);

}  // namespace assay::link
