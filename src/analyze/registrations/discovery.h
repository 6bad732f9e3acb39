#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "analyze/registrations/macro_bodies.h"
#include "analyze/registrations/vocabulary.h"
#include "resolve/macros/macro_table.h"

namespace assay::analyze {

/// Tells from names and definitions which macros register something, among those that no profile
/// names.
class Discovery {
 public:
  /// `known` holds the profiles' macros and all that lead to them. Those in `by_structure` register
  /// whatever their names say.
  Discovery(const Context& context, const resolve::MacroTable& table, const Vocabulary& vocabulary,
            const resolve::NameSet& known, const resolve::NameSet& by_structure);

  struct Place {
    MacroUse::Scope scope;
    std::string_view function;
  };

  bool is_enabled() const { return is_enabled_; }
  resolve::NameSet names() const;
  /// Whether expansion stops at this macro. The definition is null if none is in sight.
  bool stops_at(std::string_view name, const resolve::PlacedMacro* definition) const;
  /// Whether the macro registers when it is reached from this use.
  bool accepts(std::string_view name, const MacroUse& use, const Place& place) const;

 private:
  /// The places where a macro's use counts.
  struct Places {
    bool namespaces = false;
    bool classes = false;
    bool registering_functions = false;
    bool functions = false;
    bool rests_on_body = false;  ///< The name alone does not say so.
  };

  struct Candidate {
    std::string_view name;
    const Words& words;
    BodyTraits body;
    bool is_defined;
    bool has_noun;  ///< Such as "kernel" or "op".
  };

  Places judge(std::string_view name);
  Places judge_registering_name(const Candidate& candidate) const;
  Places judge_other_name(const Candidate& candidate) const;
  bool is_namesake(const resolve::PlacedMacro& macro);
  bool is_wrapper(const resolve::PlacedMacro& macro, const Tree& tree) const;
  bool is_public(std::string_view name) const;

  const resolve::MacroTable& table_;
  const Vocabulary& vocabulary_;
  MacroBodies bodies_;
  bool is_enabled_;
  resolve::NameSet written_;  ///< The macros that code uses directly.
  std::unordered_map<std::string_view, Places> places_;
  std::unordered_set<const resolve::PlacedMacro*> expanded_;  ///< Wrappers, and mere namesakes.
};

}  // namespace assay::analyze
