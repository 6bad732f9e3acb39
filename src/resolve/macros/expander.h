#pragma once

#include <deque>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "model/macro_facts.h"

namespace assay::resolve {

using MacroTokens = std::vector<MacroToken>;
using TokenSpan = std::span<const MacroToken>;

/// A definition that is ready to expand.
struct Macro {
  const MacroDefinition* definition = nullptr;
  MacroTokens body;

  /// The position of the parameter with this name, or -1.
  int parameter(std::string_view name) const;
};

/// What a name means where it is used. With neither member set, it is no macro.
struct Meaning {
  const Macro* macro = nullptr;
  bool is_opaque = false;  ///< Kept as written, arguments and all.
};

/// Macro replacement as the standard has it, with GNU's named variadics and `, ## __VA_ARGS__`.
/// All expansions of one object share a budget, and point into it.
class Expander {
 public:
  using Lookup = std::function<Meaning(std::string_view)>;

  explicit Expander(Lookup lookup);

  /// Throws Error past a limit, or if a macro is given the wrong number of arguments.
  MacroTokens expand(TokenSpan tokens);

 private:
  struct Call;

  MacroTokens rescan(TokenSpan tokens);
  MacroToken take(MacroTokens& pending);
  bool opens_call(MacroTokens& pending);
  MacroTokens take_parentheses(MacroTokens& pending);
  void bind(Call& call, TokenSpan parentheses);
  MacroTokens substitute(Call& call, TokenSpan body);
  MacroTokens operand(Call& call, TokenSpan body, size_t& at, bool is_pasted);
  const MacroTokens& expanded_argument(Call& call, size_t position);
  void paste(MacroTokens& left, MacroTokens right);
  MacroToken stringify(TokenSpan tokens);
  std::string_view keep(std::string text);
  void spend(size_t work);

  Lookup lookup_;
  std::vector<std::string_view> active_;  ///< The macros whose replacement is being scanned.
  std::deque<std::string> made_;          ///< The text of pasted and stringified tokens.
  size_t depth_ = 0;
  size_t work_ = 0;
  size_t total_work_ = 0;
};

}  // namespace assay::resolve
