#include "extract/cpp/parser.h"

namespace assay::extract {

ParsedFile parse_structure(const TokenizedFile& /*file*/) { return {}; }

}  // namespace assay::extract
