#pragma once

#include <span>

#include "model/rows.h"
#include "resolve/context.h"

namespace assay::resolve {

/// Resolves imports. Sets `python`.
void resolve_python(Context& context, Rows& rows);
/// Needs `build`. Sets `includes`.
void resolve_includes(Context& context, Rows& rows);
/// Sets `declarations`, which either of the next two uses up.
void list_declarations(Context& context, Rows& rows);
/// Needs `includes` and `python`. Sets `symbols`, with a trace of the `traced` files, which are
/// sorted.
void resolve_symbols(Context& context, std::span<const FileId> traced);
/// Needs `includes`. Sets `symbols` for the `traced` files alone.
void trace_symbols(Context& context, std::span<const FileId> traced);
/// Needs `symbols`.
void list_references(Context& context, Rows& rows);

}  // namespace assay::resolve
