#pragma once

#include <deque>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "resolve/context.h"
#include "resolve/macros/expander.h"

namespace assay::resolve {

using NameSet = std::unordered_set<std::string_view>;

struct PlacedMacro : Macro {
  FileId file = 0;
  std::string_view guard;
};

using Definitions = std::vector<const PlacedMacro*>;

/// Every #define and #undef of the tree.
class MacroTable {
 public:
  explicit MacroTable(const Tree& tree);
  /// With the lists that the configuration adds.
  explicit MacroTable(const Context& context);

  /// By file, then by line.
  const std::deque<PlacedMacro>& all() const { return all_; }
  const Definitions& named(std::string_view name) const;
  /// What `list_macros` in the configuration makes of a name, or null.
  const Macro* listed(std::string_view name) const;
  /// These names, and every macro with a definition that leads to one of them.
  NameSet leading_to(NameSet names) const;

 private:
  void add_list(const config::Setting& list);

  std::deque<MacroDefinition> lists_;
  std::unordered_map<std::string_view, Macro> listed_;
  std::deque<PlacedMacro> all_;
  std::unordered_map<std::string_view, Definitions> by_name_;
  std::unordered_map<std::string_view, std::vector<std::string_view>> users_;
};

/// The macros that one file can see.
class FileMacros {
 public:
  FileMacros(const Tree& tree, const IncludeGraph& includes, const MacroTable& table, FileId file)
      : tree_(tree), includes_(includes), table_(table), file_(file) {}
  FileMacros(const Context& context, const MacroTable& table, FileId file)
      : FileMacros(context.tree, *context.includes, table, file) {}

  /// The definitions that may be in force at a line: several if they stand in different branches.
  Definitions in_force(std::string_view name, int line, std::string_view guard);

 private:
  const Definitions& from_other_files(std::string_view name);
  void measure_distances();

  const Tree& tree_;
  const IncludeGraph& includes_;
  const MacroTable& table_;
  FileId file_;
  std::unordered_map<FileId, int> distances_;  ///< In includes; found on first need.
  std::unordered_map<std::string_view, Definitions> from_others_;
};

/// The conditions of a guard that are not negated: 0 in the branch of a build with no options.
uint8_t count_demands(std::string_view guard);
/// Both conditions at once.
std::string both_guards(std::string_view first, std::string_view second);

}  // namespace assay::resolve
