#pragma once

#include <vector>

#include "model/rows.h"
#include "rules/outcome.h"
#include "score/policy.h"

namespace assay::score {

/// Whether it adds to its rule's amount.
bool counts(const rules::Finding& finding, const rules::Rule& rule);

/// The rules' results and findings. The measures read them, so what they cost is added later.
Rows tabulate_findings(const std::vector<rules::Outcome>& outcomes, const Policy& policy);

}  // namespace assay::score
