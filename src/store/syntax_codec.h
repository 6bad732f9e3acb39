#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/rows.h"
#include "model/syntax.h"

namespace assay::store {

/// The bytes of the blob cache. Only a build with the same extractor digest reads them back.
std::string encode(SyntaxFacts& facts);
/// Nothing if the bytes are damaged.
std::optional<SyntaxFacts> decode(std::string_view bytes);

/// The rows of the tables that a blob owns.
Rows tabulate(SyntaxFacts& facts);

}  // namespace assay::store
