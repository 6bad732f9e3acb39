#include "analyze/registrations/macro_chains.h"

#include <algorithm>

#include "support/text.h"
#include "tables/registrations.h"

namespace assay::analyze {
namespace {

constexpr int kMostRecursion = 256;
constexpr int kShortestSpeltChain = 3;

/// `STEP_3` over `STEP_2` is a loop written out, not another layer.
bool is_same_series(std::string_view one, std::string_view other) {
  const auto letters = [](std::string_view name) {
    std::string text(name);
    std::erase_if(text, is_digit);
    return text;
  };
  return letters(one) == letters(other);
}

class Chains {
 public:
  struct Link {
    int depth = 1;
    const resolve::PlacedMacro* next = nullptr;
  };

  explicit Chains(const resolve::MacroTable& table) : table_(table) {}

  Link measure(const resolve::PlacedMacro& macro, int recursion = 0) {
    if (recursion > kMostRecursion) return {};
    // The entry stands in for the result while a macro that uses itself is measured.
    if (const auto [entry, is_new] = links_.try_emplace(&macro, Link{0, nullptr}); !is_new) {
      return entry->second;
    }
    Link longest;
    for (size_t at = 0; at + 1 < macro.body.size(); ++at) {
      const std::string_view name = macro.body[at].text;
      if (!macro.body[at + 1].is("(") || macro.parameter(name) >= 0) continue;
      const resolve::PlacedMacro* inner = first_in_file(name, macro.file);
      if (inner == nullptr) continue;
      used_.insert(inner);
      const Link below = measure(*inner, recursion + 1);
      const bool repeats = is_same_series(macro.definition->name, inner->definition->name);
      const Link link = repeats ? below : Link{below.depth + 1, inner};
      if (link.depth > longest.depth) longest = link;
    }
    return links_[&macro] = longest;
  }

  std::string spell(const resolve::PlacedMacro& macro) {
    std::vector<std::string> names;
    const auto depth = static_cast<size_t>(measure(macro).depth);
    for (const resolve::PlacedMacro* at = &macro; at != nullptr && names.size() < depth;
         at = links_[at].next) {
      names.push_back(at->definition->name);
    }
    return join(names, " > ");
  }

  bool is_outermost(const resolve::PlacedMacro& macro) const {
    return !used_.contains(first_in_file(macro.definition->name, macro.file));
  }

 private:
  const resolve::PlacedMacro* first_in_file(std::string_view name, FileId file) const {
    const auto own =
        std::ranges::equal_range(table_.named(name), file, {}, &resolve::PlacedMacro::file);
    return !own.empty() && own.front()->definition->takes_arguments() ? own.front() : nullptr;
  }

  const resolve::MacroTable& table_;
  std::unordered_map<const resolve::PlacedMacro*, Link> links_;
  std::unordered_set<const resolve::PlacedMacro*> used_;
};

}  // namespace

void add_macro_chains(const resolve::MacroTable& table, Rows& rows) {
  Chains chains(table);
  for (const resolve::PlacedMacro& macro : table.all()) {
    if (macro.definition->takes_arguments()) chains.measure(macro);
  }
  for (const resolve::PlacedMacro& macro : table.all()) {
    if (!macro.definition->takes_arguments()) continue;
    const int depth = chains.measure(macro).depth;
    rows.add(table::MacroChain{.line = macro.definition->line,
                               .name = macro.definition->name,
                               .depth = depth,
                               .chain = depth >= kShortestSpeltChain ? chains.spell(macro) : "",
                               .is_outermost = chains.is_outermost(macro),
                               .file = macro.file});
  }
}

}  // namespace assay::analyze
