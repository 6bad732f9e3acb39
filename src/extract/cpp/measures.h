#pragma once

#include "extract/cpp/parser.h"

namespace assay::extract {

/// Sets the lines of code of the file and of each definition, and each function's complexity.
/// Both count every #if branch other than #if 0.
void measure(const TokenizedFile& file, ParsedFile& parsed);

}  // namespace assay::extract
