#pragma once

#include <string_view>

#include "model/document.h"

namespace assay::extract {

/// Adds what a code block names. `info` follows its fence, and `line` is its first line of code.
void read_code_block(std::string_view info, std::string_view code, int line, Document& document);

}  // namespace assay::extract
