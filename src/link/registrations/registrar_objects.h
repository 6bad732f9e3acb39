#pragma once

#include <optional>

#include "link/registrations/guessed_fields.h"

namespace assay::link {

/// Reads a static object written without a macro, such as `OpRegistrar<Relu> relu("relu")`. The
/// tokens start at its type. Nothing if they declare anything else.
std::optional<Sighting> sight_object(TokenSpan tokens, const Vocabulary& vocabulary);

}  // namespace assay::link
