#pragma once

#include <vector>

#include "rules/engine.h"
#include "score/policy.h"
#include "store/write_queue.h"

namespace assay::scan {

struct Scoring {
  const rules::Subject& subject;
  const std::vector<rules::Outcome>& outcomes;
  const score::Policy& policy;
  /// A scan for `conform` or for one rule lacks facts and findings that the measures read.
  bool is_whole;
  bool is_shown;  ///< Whether the views turn to the revision.
};

/// Reads the measures, and queues one transaction that stores the scores and completes the
/// revision.
void store_scores(store::Index& index, store::WriteQueue& writes, const Scoring& scoring,
                  const Workers& workers, Progress& progress);

}  // namespace assay::scan
