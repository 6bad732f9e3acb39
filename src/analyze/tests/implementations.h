#pragma once

#include <utility>
#include <vector>

#include "analyze/tests/helpers.h"

namespace assay::analyze::tests {

/// Each registered name with the functions and classes that are registered under it, in order.
using Implementations = std::vector<std::pair<TargetId, SymbolId>>;

Implementations find_implementations(const Linker& linker);

}  // namespace assay::analyze::tests
