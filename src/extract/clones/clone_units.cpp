#include "model/clone_units.h"

#include "extract/extractors.h"

namespace assay::extract {

CloneUnits extract_clone_units(const TokenizedFile&, const ParsedFile&) { return {}; }

}  // namespace assay::extract
