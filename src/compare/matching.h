#pragma once

#include <optional>
#include <vector>

#include "compare/movement.h"
#include "compare/stored_finding.h"

namespace assay::compare {

/// For each of HEAD's findings, the position of the one in BASE that it is, if any.
std::vector<std::optional<size_t>> match_findings(const std::vector<StoredFinding>& base,
                                                  const std::vector<StoredFinding>& head,
                                                  Movement& movement);

}  // namespace assay::compare
