#pragma once

#include "extract/cpp/parser.h"
#include "model/dispatch_facts.h"

namespace assay::extract {

DispatchFacts extract_dispatch_facts(const TokenizedFile& file, const ParsedFile& parsed);

}  // namespace assay::extract
