#pragma once

#include "compare/api/verdict.h"

namespace assay::compare {

/// For a declaration that has no successor. There is a reason only if more than its loss is known.
Verdict judge_removal(const Declared& old, const Surface& head);

}  // namespace assay::compare
