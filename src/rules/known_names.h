#pragma once

#include <string>
#include <string_view>

#include "store/database.h"

namespace assay::rules {

/// Throws Error, with the nearest names, unless the shown revision has a `kind` called `name`. An
/// empty table would read as "none". queries/names/ has a file for each kind.
void require_known(const store::Database& database, std::string_view kind, const std::string& name);

}  // namespace assay::rules
