#include "harness/locations.h"

namespace assay::testing {

std::string source_path(const std::string& relative) { return ASSAY_SOURCE_DIR "/" + relative; }

std::string assay_binary() { return ASSAY_BINARY; }

}  // namespace assay::testing
