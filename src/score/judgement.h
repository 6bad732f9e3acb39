#pragma once

#include <optional>
#include <vector>

#include "model/rows.h"
#include "model/tree.h"
#include "rules/outcome.h"
#include "score/policy.h"

namespace assay::score {

/// The findings and scores of a revision, ready to be stored.
struct Judgement {
  std::optional<double> total;
  Rows rows;
};

Judgement judge(const std::vector<rules::Outcome>& outcomes, const Tree& tree,
                const Policy& policy);

}  // namespace assay::score
