#pragma once

#include <optional>

#include "analyze/registrations/guessed_fields.h"

namespace assay::analyze {

/// Reads a static object written without a macro, such as `OpRegistrar<Relu> relu("relu")`. The
/// tokens start at its type. Nothing if they declare anything else.
std::optional<Sighting> sight_object(resolve::TokenSpan tokens, const Vocabulary& vocabulary);

}  // namespace assay::analyze
