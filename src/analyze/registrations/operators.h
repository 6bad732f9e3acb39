#pragma once

#include <string>
#include <vector>

#include "analyze/context.h"
#include "analyze/registrations/registrations.h"
#include "model/rows.h"

namespace assay::analyze {

/// Reads what the configuration says about operators outside macros: YAML and lists of names.
/// Moves the registrations of the kind `alias` out of `all` and into `aliases`.
void link_operators(const Context& context, Registrations& registrations, Rows& rows);

}  // namespace assay::analyze
