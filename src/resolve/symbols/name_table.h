#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "resolve/symbols/symbol_graph.h"
#include "support/string_map.h"

namespace assay::resolve {

/// The tree's declarations by name, for a name that has no scope to be looked up from: one in a
/// document, or one that a use left unresolved.
class NameTable {
 public:
  using Numbers = ViewMap<uint32_t>;

  /// The declarations of the name with number n are `symbols` from starts[n] to starts[n + 1].
  NameTable(Numbers numbers, std::vector<uint32_t> starts, std::vector<SymbolId> symbols)
      : numbers_(std::move(numbers)), starts_(std::move(starts)), symbols_(std::move(symbols)) {}

  /// In the order of the files, and of the symbols in each.
  std::span<const SymbolId> declarations(std::string_view name) const;
  /// Those that stand in the body of a class.
  std::vector<SymbolId> members(const Tree& tree, SymbolId record, std::string_view name) const;

  /// The text under which a function is listed: all destructors share one, as do all conversions.
  static std::string_view key_of(std::string_view name);

 private:
  Numbers numbers_;
  std::vector<uint32_t> starts_;
  std::vector<SymbolId> symbols_;
};

}  // namespace assay::resolve
