#pragma once

// Where a name may still lead once its own declaration is gone.

#include <vector>

#include "compare/api/verdict.h"

namespace assay::compare {

using Declarations = std::vector<const Declaration*>;

/// What a member's name gives through the aliases and bases of its class.
Declarations inherited(const Surface& surface, const Declaration& member);
/// That, or what `using` or the lookup by an operator's operands gives.
Declarations stand_ins(const Declared& old, const Surface& surface);
/// The `using` or the alias that ties it, or its class, to something outside the tree; or null.
const Declaration* link_to_outside(const Surface& surface, const Declaration& old);

}  // namespace assay::compare
