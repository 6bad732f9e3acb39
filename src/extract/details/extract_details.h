#pragma once

#include <string_view>
#include <vector>

#include "model/details.h"
#include "model/language.h"

namespace assay::extract {

struct DetailedBlob {
  Language language;
  std::string_view bytes;
  unsigned kinds;  ///< Of Details::Kind.
};

/// The details of each blob, which depend on that blob alone. Many at once are faster. What is past
/// a limit is said in the result; nothing is thrown.
std::vector<Details> extract_details(const std::vector<DetailedBlob>& blobs);

}  // namespace assay::extract
