#pragma once

#include "compare/explanation.h"
#include "report/json_values.h"

namespace assay::report {

/// The keys amount, population and value; all null if nothing was measured.
Json sum_json(const std::optional<score::Sum>& sum);
Json moves_json(const compare::Explanation& explanation);

}  // namespace assay::report
