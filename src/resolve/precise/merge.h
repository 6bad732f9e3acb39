#pragma once

#include <vector>

#include "model/cpp_structure.h"

namespace assay::resolve::precise {

/// Corrects the token parser's symbols by the AST's, and appends those that only the AST has.
/// The rest stay, since one compilation sees only one branch of each #if.
void merge_symbols(const std::vector<Symbol>& from_ast, CppStructure& structure);

}  // namespace assay::resolve::precise
