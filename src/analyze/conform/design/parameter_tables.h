#pragma once

#include <vector>

#include "analyze/conform/design/document.h"
#include "analyze/conform/design/sentences.h"
#include "analyze/conform/signature.h"

namespace assay::analyze::conform {

/// The tables that list parameters.
std::vector<const DesignTable*> parameter_tables(const DesignDocument& document,
                                                 const Vocabulary& vocabulary);

/// The signatures that the tables give. A design without any may list its parameters, or only its
/// dtypes, in sentences.
std::vector<Signature> designed_signatures(const DesignDocument& document,
                                           const std::vector<const DesignTable*>& tables,
                                           const std::vector<Sentence>& sentences,
                                           const Vocabulary& vocabulary);

}  // namespace assay::analyze::conform
