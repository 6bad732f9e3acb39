#pragma once

#include <optional>
#include <string>

#include <clang-c/Index.h>

#include "model/cpp_structure.h"

namespace assay::resolve::precise {

/// Disposes of the string.
std::string take_string(CXString text);

/// Nothing for what `symbols` does not hold: locals, parameters, lambdas and unnamed types.
std::optional<SymbolKind> symbol_kind_of(CXCursor cursor);
/// Spelled as the token parser spells it.
std::string qualified_name_of(CXCursor cursor);
/// All but its guard and parent. Lines are those of the outermost macro use, if one declares it.
Symbol symbol_of(CXCursor cursor, SymbolKind kind);

/// Calls visit(child), which returns a CXChildVisitResult.
template <typename Visit>
void visit_children(CXCursor parent, Visit visit) {
  clang_visitChildren(
      parent,
      [](CXCursor child, CXCursor, CXClientData data) {
        return (*static_cast<Visit*>(data))(child);
      },
      &visit);
}

}  // namespace assay::resolve::precise
