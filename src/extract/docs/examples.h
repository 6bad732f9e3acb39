#pragma once

#include <string_view>

#include "model/document.h"
#include "support/string_map.h"

namespace assay::extract {

/// Adds what a code block names. `info` follows its fence, and `line` is its first line of code.
/// `defined` gets the functions and classes to which it gives a body.
void read_code_block(std::string_view info, std::string_view code, int line, Document& document,
                     StringSet& defined);

}  // namespace assay::extract
