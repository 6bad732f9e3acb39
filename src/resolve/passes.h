#pragma once

#include "model/rows.h"
#include "resolve/context.h"

namespace assay::resolve {

/// Resolves imports. Sets `python`.
void resolve_python(Context& context, Rows& rows);
/// Needs `build`. Sets `includes`.
void resolve_includes(Context& context, Rows& rows);
/// Needs `includes` and `python`. Sets `symbols`.
void resolve_symbols(Context& context, Rows& rows);

}  // namespace assay::resolve
