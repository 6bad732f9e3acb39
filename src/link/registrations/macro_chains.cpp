#include "link/registrations/macro_chains.h"

#include <algorithm>

#include "link/registrations/arguments.h"
#include "support/text.h"

namespace assay::link {
namespace {

constexpr Table kChains{"macro_chain", "file,line,name,depth,chain,is_outermost"};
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
    const PlacedMacro* next = nullptr;
  };

  Chains(const Tree& tree, const MacroTable& table) : tree_(tree), table_(table) {}

  Link measure(const PlacedMacro& macro, int recursion = 0) {
    if (recursion > kMostRecursion) return {};
    // The entry stands in for the result while a macro that uses itself is measured.
    if (const auto [entry, is_new] = links_.try_emplace(&macro, Link{0, nullptr}); !is_new) {
      return entry->second;
    }
    Link longest;
    for (size_t at = 0; at + 1 < macro.body.size(); ++at) {
      const PlacedMacro* inner = macro.body[at + 1].is("(") ? called(macro, at) : nullptr;
      if (inner == nullptr) continue;
      if (inner->file == macro.file) used_at_home_.insert(inner->definition->name);
      const Link below = measure(*inner, recursion + 1);
      const bool repeats = is_same_series(macro.definition->name, inner->definition->name);
      const Link link = repeats ? below : Link{below.depth + 1, inner};
      if (link.depth > longest.depth) longest = link;
    }
    return links_[&macro] = longest;
  }

  std::string spell(const PlacedMacro& macro) {
    std::vector<std::string> names;
    const auto depth = static_cast<size_t>(measure(macro).depth);
    for (const PlacedMacro* at = &macro; at != nullptr && names.size() < depth;
         at = links_[at].next) {
      names.push_back(at->definition->name);
    }
    return join(names, " > ");
  }

  bool is_outermost(const PlacedMacro& macro) const {
    return !used_at_home_.contains(macro.definition->name);
  }

 private:
  /// The file's own definition, else that of the one header with any. Nobody reads on into another
  /// file's assertion or logging macro.
  const PlacedMacro* called(const PlacedMacro& macro, size_t at) const {
    const std::string_view name = macro.body[at].text;
    const Definitions& all = table_.named(name);
    if (all.empty() || macro.parameter(name) >= 0) return nullptr;
    const auto own = std::ranges::equal_range(all, macro.file, {}, &PlacedMacro::file);
    const PlacedMacro* found = own.empty() ? all.front() : own.front();
    if (own.empty() && (found->file != all.back()->file || is_diagnostic_name(name) ||
                        !is_header(tree_.files[found->file].path) ||
                        !tree_.files[found->file].is_hand_written())) {
      return nullptr;
    }
    return found->definition->takes_arguments() ? found : nullptr;
  }

  const Tree& tree_;
  const MacroTable& table_;
  std::unordered_map<const PlacedMacro*, Link> links_;
  NameSet used_at_home_;
};

}  // namespace

void add_macro_chains(const Tree& tree, const MacroTable& table, Rows& rows) {
  Chains chains(tree, table);
  for (const PlacedMacro& macro : table.all()) {
    if (macro.definition->takes_arguments()) chains.measure(macro);
  }
  for (const PlacedMacro& macro : table.all()) {
    if (!macro.definition->takes_arguments()) continue;
    const int depth = chains.measure(macro).depth;
    rows.add(kChains, macro.file, macro.definition->line, macro.definition->name, depth,
             depth >= kShortestSpeltChain ? chains.spell(macro) : "", chains.is_outermost(macro));
  }
}

}  // namespace assay::link
