#pragma once

#include <string>

#include "score/moves.h"
#include "score/scoring.h"
#include "store/database.h"

namespace assay::compare {

/// Of the revision that the views show. One of the first policy has no measures.
score::Sheet read_sheet(const store::Database& database);
score::FileSums read_file_sums(const store::Database& database, const std::string& measure);

}  // namespace assay::compare
