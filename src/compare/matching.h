#pragma once

#include <optional>
#include <vector>

#include "compare/diff.h"
#include "compare/movement.h"

namespace assay::compare {

/// For each of HEAD's findings, the position of the one in BASE that it is, if any.
std::vector<std::optional<size_t>> match_findings(const std::vector<Finding>& base,
                                                  const std::vector<Finding>& head,
                                                  Movement& movement);

}  // namespace assay::compare
