#include "resolve/macros/expander.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "assay/error.h"
#include "resolve/macros/arguments.h"
#include "support/text.h"

namespace assay::resolve {
namespace {

constexpr size_t kMostDepth = 256;
/// Work counts tokens moved and bytes made.
constexpr size_t kMostWork = 1'000'000;
constexpr size_t kMostTotalWork = 10'000'000;

/// A token with no text ends a macro's replacement among pending tokens, and holds the place of an
/// empty argument during substitution.
bool is_marker(const MacroToken& token) { return token.text.empty(); }

/// Some compilers let `::##name` or `name##,` through, as two tokens.
bool can_paste(std::string_view left, std::string_view right) {
  const auto is_operator = [](char c) { return contains("+-*/%<>=!&|^:#", {&c, 1}); };
  if (is_word_char(left.back())) return is_word_char(right.front()) || right.front() == '.';
  if (left.back() == '.') return is_digit(left.front()) || is_digit(right.front());
  return is_operator(left.back()) && is_operator(right.front());
}

}  // namespace

int Macro::parameter(std::string_view name) const {
  const auto& names = definition->parameters;
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? -1 : static_cast<int>(found - names.begin());
}

struct Expander::Call {
  const Macro& macro;
  std::vector<TokenSpan> arguments;
  std::vector<std::optional<MacroTokens>> expanded;
  bool omits_rest = false;

  bool is_variadic() const { return macro.definition->form == MacroDefinition::Form::kVariadic; }
  bool is_rest(const MacroToken& token) const {
    return is_variadic() && token.is(macro.definition->parameters.back());
  }
};

Expander::Expander(Lookup lookup) : lookup_(std::move(lookup)) {}

MacroTokens Expander::expand(TokenSpan tokens) {
  active_.clear();
  depth_ = 0;
  work_ = 0;
  return rescan(tokens);
}

void Expander::spend(size_t work) {
  work_ += work;
  total_work_ += work;
  if (work_ > kMostWork) throw Error("the expansion is too large");
  if (total_work_ > kMostTotalWork) throw Error("the file's expansions are too large");
  if (depth_ + active_.size() > kMostDepth) throw Error("the macros nest too deeply");
}

std::string_view Expander::keep(std::string text) {
  spend(text.size());
  return made_.emplace_back(std::move(text));
}

MacroToken Expander::take(MacroTokens& pending) {
  MacroToken token = pending.back();
  pending.pop_back();
  if (is_marker(token)) {
    active_.pop_back();
  } else if (std::ranges::find(active_, token.text) != active_.end()) {
    token.is_final = true;
  }
  return token;
}

bool Expander::opens_call(MacroTokens& pending) {
  while (!pending.empty() && is_marker(pending.back())) take(pending);
  return !pending.empty() && pending.back().is("(");
}

MacroTokens Expander::take_parentheses(MacroTokens& pending) {
  MacroTokens tokens;
  for (int depth = 0; !pending.empty();) {
    const MacroToken token = take(pending);
    if (is_marker(token)) continue;
    tokens.push_back(token);
    if (token.is("(")) ++depth;
    if (token.is(")") && --depth == 0) return tokens;
  }
  throw Error("the parentheses do not close");
}

MacroTokens Expander::rescan(TokenSpan tokens) {
  ++depth_;
  spend(tokens.size());
  MacroTokens pending(tokens.rbegin(), tokens.rend());
  MacroTokens result;
  while (!pending.empty()) {
    MacroToken token = take(pending);
    if (is_marker(token)) continue;
    const Meaning meaning = !token.is_final && is_word(token) ? lookup_(token.text) : Meaning();
    const Macro* macro = meaning.macro;
    if (meaning.is_opaque && opens_call(pending)) {
      token.is_final = true;
      result.push_back(token);
      for (const MacroToken& kept : take_parentheses(pending)) {
        result.push_back({kept.text, kept.is_spaced, true});
      }
    } else if (macro == nullptr || (macro->definition->takes_arguments() && !opens_call(pending))) {
      result.push_back(token);
    } else {
      Call call{*macro, {}, {}};
      MacroTokens parentheses;
      if (macro->definition->takes_arguments()) bind(call, parentheses = take_parentheses(pending));
      MacroTokens replacement = substitute(call, macro->body);
      std::erase_if(replacement, is_marker);
      if (!replacement.empty()) replacement.front().is_spaced = token.is_spaced;
      active_.push_back(token.text);
      pending.emplace_back();
      pending.insert(pending.end(), replacement.rbegin(), replacement.rend());
    }
  }
  --depth_;
  return result;
}

void Expander::bind(Call& call, TokenSpan parentheses) {
  spend(parentheses.size());
  const size_t wanted = call.macro.definition->parameters.size();
  size_t start = 1;
  int depth = 0;
  for (size_t at = 1; at < parentheses.size(); ++at) {
    const MacroToken& token = parentheses[at];
    if (token.is("(")) ++depth;
    if (token.is(")")) --depth;
    const bool in_rest = call.is_variadic() && call.arguments.size() + 1 == wanted;
    if (depth < 0 || (depth == 0 && token.is(",") && !in_rest)) {
      call.arguments.push_back(parentheses.subspan(start, at - start));
      start = at + 1;
    }
  }
  const bool is_empty = parentheses.size() == 2;
  if (wanted == 0 && is_empty) call.arguments.clear();
  call.omits_rest = call.is_variadic() && (is_empty || call.arguments.size() + 1 == wanted);
  if (call.omits_rest && call.arguments.size() < wanted) call.arguments.emplace_back();
  if (call.arguments.size() != wanted) {
    throw Error(fmt::format("{} takes {} arguments, not {}", call.macro.definition->name, wanted,
                            call.arguments.size()));
  }
  call.expanded.resize(wanted);
}

const MacroTokens& Expander::expanded_argument(Call& call, size_t position) {
  std::optional<MacroTokens>& expanded = call.expanded[position];
  if (!expanded) expanded = rescan(call.arguments[position]);
  return *expanded;
}

MacroTokens Expander::substitute(Call& call, TokenSpan body) {
  ++depth_;
  MacroTokens result;
  for (size_t at = 0; at < body.size(); ++at) {
    if (!body[at].is("##") || result.empty() || at + 1 == body.size()) {
      const MacroTokens tokens = operand(call, body, at, false);
      result.insert(result.end(), tokens.begin(), tokens.end());
    } else if (++at; !result.back().is(",") || !call.is_rest(body[at])) {
      paste(result, operand(call, body, at, true));
    } else if (call.omits_rest) {
      result.back() = {};
    } else {
      spend(call.arguments.back().size());
      result.insert(result.end(), call.arguments.back().begin(), call.arguments.back().end());
    }
  }
  --depth_;
  return result;
}

/// Never empty. Leaves `at` on the operand's last token.
MacroTokens Expander::operand(Call& call, TokenSpan body, size_t& at, bool is_pasted) {
  const bool is_spaced = body[at].is_spaced;
  const bool quotes =
      body[at].is("#") && call.macro.definition->takes_arguments() && at + 1 < body.size();
  if (quotes) ++at;
  const bool has_next = at + 1 < body.size();
  MacroTokens tokens;
  if (const int position = call.macro.parameter(body[at].text); position >= 0) {
    const TokenSpan written = call.arguments[static_cast<size_t>(position)];
    tokens = quotes || is_pasted || (has_next && body[at + 1].is("##"))
                 ? MacroTokens(written.begin(), written.end())
                 : expanded_argument(call, static_cast<size_t>(position));
  } else if (call.is_variadic() && body[at].is("__VA_OPT__") && has_next && body[at + 1].is("(")) {
    const TokenSpan content = inside(body, at + 1);
    at = std::min(at + content.size() + 2, body.size() - 1);
    spend(content.size());
    if (!expanded_argument(call, call.arguments.size() - 1).empty()) {
      tokens = substitute(call, content);
    }
  } else {
    tokens = {body[at]};
  }
  spend(tokens.size() + 1);
  if (quotes) tokens = {stringify(tokens)};
  if (tokens.empty()) tokens.emplace_back();
  tokens.front().is_spaced = is_spaced;
  return tokens;
}

void Expander::paste(MacroTokens& left, MacroTokens right) {
  MacroToken& last = left.back();
  if (is_marker(last)) {
    last = {right.front().text, last.is_spaced, right.front().is_final};
  } else if (!is_marker(right.front()) && can_paste(last.text, right.front().text)) {
    last = {keep(std::string(last.text) + std::string(right.front().text)), last.is_spaced};
  } else if (!is_marker(right.front())) {
    left.push_back(right.front());
  }
  left.insert(left.end(), right.begin() + 1, right.end());
}

MacroToken Expander::stringify(TokenSpan tokens) {
  std::string text = "\"";
  for (const MacroToken& token : tokens) {
    if (is_marker(token)) continue;
    spend(token.text.size());
    if (token.is_spaced && text.size() > 1) text += ' ';
    for (const char c : token.text) {
      if (c == '"' || c == '\\') text += '\\';
      text += c;
    }
  }
  return {keep(text + '"')};
}

}  // namespace assay::resolve
