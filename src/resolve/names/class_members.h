#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "resolve/context.h"
#include "resolve/symbols/symbol_graph.h"

namespace assay::resolve {

/// What `Class::name` means in a text that stands in no scope. Both are empty if it is unknown.
struct ClassMembers {
  std::vector<SymbolId> found;
  std::optional<FileId> lacking;  ///< The file of the class, if it surely has no such member.
};

/// Looks in those of the `scopes` that the name's qualifier fits, and in their bases.
ClassMembers find_members(const Context& context, std::span<const SymbolId> scopes,
                          std::string_view name);

}  // namespace assay::resolve
