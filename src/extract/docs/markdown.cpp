#include "extract/extractors.h"
#include "model/document.h"

namespace assay::extract {

Document extract_markdown(std::string_view, std::string&) { return {}; }

}  // namespace assay::extract
