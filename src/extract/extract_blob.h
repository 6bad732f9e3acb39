#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "model/format.h"
#include "model/language.h"
#include "model/syntax.h"

namespace assay::extract {

struct Blob {
  Language language;
  std::string_view bytes;
  Format format = Format::kPlain;
};

/// The facts of each blob, which depend on that blob alone. Many at once are faster. A blob that
/// cannot be read is marked skipped or partial, with the reason; nothing is thrown.
std::vector<SyntaxFacts> extract_blobs(std::span<const Blob> blobs);

}  // namespace assay::extract
