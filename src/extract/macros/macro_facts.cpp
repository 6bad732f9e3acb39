#include "model/macro_facts.h"

#include "extract/extractors.h"

namespace assay::extract {

MacroFacts extract_macro_facts(const TokenizedFile&, const ParsedFile&) { return {}; }

}  // namespace assay::extract
