#include "precise/precise_tier.h"

namespace assay::precise {

std::vector<RefinedFile> refine(const Tree&, const std::string&, const std::string&, const Workers&,
                                Progress&, Rows&) {
  return {};
}

}  // namespace assay::precise
