#include "resolve/symbols/name_table.h"

#include <algorithm>

#include "support/text.h"

namespace assay::resolve {

std::string_view NameTable::key_of(std::string_view name) {
  constexpr std::string_view kOperator = "operator";
  if (name.starts_with('~')) return "~";
  if (!name.starts_with(kOperator) || is_identifier(name)) return name;
  return name[kOperator.size()] == ' ' ? kOperator : name.substr(kOperator.size());
}

std::span<const SymbolId> NameTable::declarations(std::string_view name) const {
  const auto found = numbers_.find(key_of(name));
  if (found == numbers_.end()) return {};
  const uint32_t first = starts_[found->second];
  return std::span(symbols_).subspan(first, starts_[found->second + 1] - first);
}

std::vector<SymbolId> NameTable::members(const Tree& tree, SymbolId record,
                                         std::string_view name) const {
  const std::span<const SymbolId> all = declarations(name);
  const int last_line = record.in(tree).end_line;
  std::vector<SymbolId> found;
  for (auto at = std::ranges::upper_bound(all, record);
       at != all.end() && at->file == record.file && at->in(tree).line <= last_line; ++at) {
    if (at->in(tree).parent == record.symbol) found.push_back(*at);
  }
  return found;
}

}  // namespace assay::resolve
