#pragma once

#include "score/scoring.h"
#include "store/database.h"

namespace assay::compare {

/// Of the revision that the views show. One of the first policy has no measures.
score::Sheet read_sheet(const store::Database& database);

}  // namespace assay::compare
