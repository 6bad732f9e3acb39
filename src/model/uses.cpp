#include "model/uses.h"

#include <algorithm>

namespace assay {

std::span<const Use> Uses::of(int owner) const {
  const auto first =
      std::partition_point(all.begin(), all.end(), [=](auto& use) { return use.owner < owner; });
  return {first,
          std::partition_point(first, all.end(), [=](auto& use) { return use.owner == owner; })};
}

}  // namespace assay
