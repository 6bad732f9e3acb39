#pragma once

#include "extract/references/term_parser.h"
#include "model/signatures.h"

namespace assay::extract {

/// Each `.def(...)` and `.def_static(...)` among the parser's `tokens`. It writes no terms.
std::vector<BindingCall> read_binding_calls(TermParser& parser, std::span<const Token> tokens);

}  // namespace assay::extract
