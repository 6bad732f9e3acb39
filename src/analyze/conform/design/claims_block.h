#pragma once

#include "analyze/conform/design/document.h"
#include "analyze/conform/vocabulary.h"

namespace assay::analyze::conform {

/// Adds the claims of the document's blocks. A fault in one becomes a claim of the kind `problem`.
void read_claims_blocks(const DesignDocument& document, const Vocabulary& vocabulary,
                        Evidence& evidence);

}  // namespace assay::analyze::conform
