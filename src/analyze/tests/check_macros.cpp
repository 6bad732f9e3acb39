#include "analyze/tests/check_macros.h"

#include <algorithm>

#include "resolve/macros/arguments.h"
#include "support/text.h"

namespace assay::analyze::tests {
namespace {

constexpr int kDeepestCheckMacro = 8;
/// In tokens. A longer macro is a piece of a test, and is followed as a helper is.
constexpr size_t kLongestCheckMacro = 200;

size_t count_of(resolve::TokenSpan tokens, std::string_view text) {
  return static_cast<size_t>(std::ranges::count(tokens, text, &MacroToken::text));
}

/// Whether its one branch depends on an argument.
bool tests_argument(const resolve::Macro& macro) {
  const resolve::TokenSpan body = macro.body;
  const auto branch = std::ranges::find(body, "if", &MacroToken::text);
  const size_t open = static_cast<size_t>(branch - body.begin()) + 1;
  if (count_of(body, "if") != 1 || !resolve::opens_at(body, open, "(")) return false;
  return std::ranges::any_of(resolve::inside(body, open), [&](const MacroToken& token) {
    return macro.parameter(token.text) >= 0;
  });
}

/// Whether it both evaluates an argument and keeps its text, as for a message.
bool quotes_argument(const resolve::Macro& macro) {
  const resolve::TokenSpan body = macro.body;
  std::vector<uint8_t> roles(macro.definition->parameters.size());
  for (size_t at = 1; at + 1 < body.size(); ++at) {
    const int parameter = macro.parameter(body[at].text);
    if (parameter < 0 || body[at - 1].is("##") || body[at + 1].is("##")) continue;
    roles[static_cast<size_t>(parameter)] |= body[at - 1].is("#") ? 1 : 2;
  }
  return std::ranges::count(roles, 3) > 0;
}

}  // namespace

bool CheckMacros::is_check(std::string_view name, int depth) {
  const resolve::Definitions& definitions = linker_.macros.named(name);
  if (definitions.empty() || depth > kDeepestCheckMacro) return false;
  // It is false while it is being decided, which ends a cycle.
  const auto [answer, is_new] = known_.insert(name);
  if (!is_new) return answer;
  return answer = std::ranges::any_of(definitions, [&](const resolve::PlacedMacro* macro) {
           return linker_.tree.files[macro->file].is_hand_written() && defines_check(*macro, depth);
         });
}

bool CheckMacros::defines_check(const resolve::Macro& macro, int depth) {
  const resolve::TokenSpan body = macro.body;
  if (!macro.definition->takes_arguments() || body.size() > kLongestCheckMacro) return false;
  if (resolve::opens_at(body, 1, "(") && resolve::inside(body, 1).size() + 4 >= body.size() &&
      is_check(body[0].text, depth + 1)) {
    return true;
  }
  const bool is_test = tests_argument(macro);
  if (quotes_argument(macro) && (is_test || count_of(body, "__LINE__") > 0)) return true;
  if (!is_test || count_of(body, "else") > 0) return false;
  const auto branch = std::ranges::find(body, "if", &MacroToken::text) - body.begin();
  for (auto at = static_cast<size_t>(branch); at < body.size(); ++at) {
    if (fails_at(body, at, depth)) return true;
  }
  return false;
}

bool CheckMacros::fails_at(resolve::TokenSpan body, size_t at, int depth) {
  const std::string_view word = body[at].text;
  if (word == "return" && at + 1 < body.size()) {
    return is_one_of(body[at + 1].text, {"-", "1", "false", "EXIT_FAILURE"});
  }
  if (is_one_of(word, {"++", "exit"})) return word == "exit" || count_of(body, "for") == 0;
  return resolve::is_word(body[at]) &&
         (linker_.vocabulary.of(word).has(Meaning::kAssertion) || is_check(word, depth + 1));
}

}  // namespace assay::analyze::tests
