#pragma once

#include "analyze/context.h"
#include "model/rows.h"

namespace assay::analyze {

/// Clone classes.
void analyze_clones(Context& context, Rows& rows);

/// Needs `includes`. Sets `registrations`.
void analyze_registrations(Context& context, Rows& rows);

// These need all of the above.

/// File and module graphs, cycles and layers.
void analyze_graphs(Context& context, Rows& rows);
/// Class hierarchies, and what is unused or deprecated.
void analyze_code(Context& context, Rows& rows);
/// What each test exercises.
void analyze_tests(Context& context, Rows& rows);
/// Resolves what documents and comments name. Sets `docs`.
void analyze_docs(Context& context, Rows& rows);

}  // namespace assay::analyze
