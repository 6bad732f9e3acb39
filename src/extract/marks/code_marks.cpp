#include "model/code_marks.h"

#include "extract/extractors.h"

namespace assay::extract {

CodeMarks extract_code_marks(const TokenizedFile&, const ParsedFile&) { return {}; }

}  // namespace assay::extract
