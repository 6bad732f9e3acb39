#pragma once

#include <string_view>
#include <vector>

#include "analyze/conform/design/sentences.h"

namespace assay::analyze::conform {

/// Adds what the sentences claim. A constraint that yields no claim becomes a `statement`, which
/// is left to a person.
void read_prose(const std::vector<Sentence>& sentences, std::string_view operator_name,
                const Vocabulary& vocabulary, Evidence& evidence);

/// The scenarios that parameter tables promise in passing, such as empty tensors.
void read_table_scenarios(const DesignDocument& document,
                          const std::vector<const DesignTable*>& tables,
                          const Vocabulary& vocabulary, Evidence& evidence);

/// The APIs, functions and constants that one sentence requires or forbids.
void read_names(const Sentence& sentence, std::string_view operator_name,
                const Vocabulary& vocabulary, Evidence& evidence);

}  // namespace assay::analyze::conform
