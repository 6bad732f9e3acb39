#pragma once

// Where a name may still lead once its own declaration is gone.

#include <vector>

#include "compare/api/verdict.h"

namespace assay::compare {

using Declarations = std::vector<const Declaration*>;

/// What a member's name gives through the aliases and bases of its class.
Declarations inherited(const Surface& surface, const Declaration& member);
/// That, or what `using`, an unscoped enum or the lookup by an operator's operands gives.
Declarations stand_ins(const Declared& old, const Surface& surface);
/// The `using` or the alias that ties it, or its class, to something outside the tree; or null.
const Declaration* link_to_outside(const Surface& surface, const Declaration& old);
/// Whether it has the base `parent`, or if that is null, any whose name ends like `base`.
bool derives_from(const Surface& surface, const Declaration& record, std::string_view base,
                  const Declaration* parent);
/// How many arguments a call needs.
size_t least_arguments(const Declaration& function);
/// Whether another overload in `after` takes a call with the first `count` parameters of `before`.
bool has_shorter_overload(const Declared& before, const Declared& after, size_t count);
/// What a change means to overrides in a class. It is unknown if the class is abstract and a static
/// method makes its objects, since then the library may be the only one to derive from it.
Breaks for_overrides(const Surface& surface, const Declaration& record);

}  // namespace assay::compare
