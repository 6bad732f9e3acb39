#pragma once

#include <vector>

#include "rules/engine.h"
#include "score/policy.h"
#include "store/index.h"

namespace assay::scan {

/// Reads the measures over the stored findings, stores the scores and completes the revision.
void store_scores(store::Index& index, const rules::Subject& subject,
                  const std::vector<rules::Outcome>& outcomes, bool is_whole,
                  const score::Policy& policy, const Workers& workers, Progress& progress);

}  // namespace assay::scan
