#pragma once

#include <vector>

#include "config/setting.h"

namespace assay::config {

/// The entries of queries/settings/: each has a key such as "forbid[].from", a type and a doc.
const std::vector<Setting>& declarations();

/// Throws Error with the file and line of the first key or value that is not as declared.
void check_against_declarations(const Setting& document);

}  // namespace assay::config
