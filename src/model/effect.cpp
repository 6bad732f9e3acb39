#include "model/effect.h"

#include <algorithm>

#include "model/macro_facts.h"
#include "support/text.h"

namespace assay {
namespace {

using Texts = std::span<const std::string_view>;

bool says_unsupported(std::string_view text) {
  if (text.size() < std::string_view("no_impl").size()) return false;
  std::string letters = to_lower(text);
  std::erase_if(letters, [](char c) { return !is_letter(c); });
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"notimpl", "unimpl", "noimpl", "notyetimpl",
                                              "notsupport", "unsupport", "notyetsupport"},
      [&](std::string_view phrase) { return contains(letters, phrase); });
}

bool has_word_among(std::string_view name, std::initializer_list<std::string_view> choices) {
  return std::ranges::any_of(name_words(name),
                             [&](std::string_view word) { return is_one_of(word, choices); });
}

Effect::Kind effect_of_value(Texts value) {
  using enum Effect::Kind;
  if (value.empty()) return kNothing;
  if (value.size() == 1 && value[0] == "true") return kAccepts;
  if (value.size() == 1 && is_one_of(value[0], {"false", "nullptr", "NULL"})) return kDeclines;
  const bool is_plain = std::ranges::all_of(value, [](std::string_view text) {
    return is_word_char(text[0]) || text[0] == '"' || is_one_of(text, {"::", "-"});
  });
  if (!is_plain || value[0] == "new") return kWorks;
  return is_identifier(value.back()) && says_unsupported(value.back()) ? kRefuses : kConstant;
}

/// The statement starts with `name`, and `rest` follows it.
Effect effect_of_call(std::string name, Texts rest, bool is_returned) {
  using enum Effect::Kind;
  if (is_returned && has_word_among(name, {"supported"}) && !says_unsupported(name))
    return {kForwards, std::move(name)};
  const std::string_view first_argument = rest.size() > 2 ? rest[1] : "";
  if (has_word_among(name, {"assert", "check", "dcheck", "enforce", "expect", "require", "verify",
                            "if", "unless", "is"})) {
    const bool always_fails =
        is_one_of(first_argument, {"false", "0"}) && is_one_of(rest[2], {")", ",", "&&"});
    return {always_fails ? kRefuses : kWorks, ""};
  }
  if (has_word_among(name, {"throw", "abort", "fatal", "unreachable", "terminate", "panic"}) ||
      first_argument == "FATAL" || says_unsupported(name)) {
    return {kRefuses, ""};
  }
  const bool is_note = is_diagnostic_name(name);
  if ((is_note || is_returned) && std::ranges::any_of(rest, [&](std::string_view text) {
        return (text[0] == '"' || is_note || is_macro_case(text)) && says_unsupported(text);
      })) {
    return {kRefuses, ""};
  }
  // A macro named RETURN_... or ..._ERROR may wrap the work.
  if (is_note && !has_word_among(name, {"return", "error"})) return {kNothing, ""};
  return {kForwards, std::move(name)};
}

Effect effect_of_statement(Texts statement) {
  using enum Effect::Kind;
  if (statement.empty() || statement[0] == "break") return {kNothing, ""};
  if (statement[0] == "throw") return {kRefuses, ""};
  if (statement.size() == 4 && statement[1] == "void") return {kNothing, ""};
  if (statement.size() == 3 && statement[1] == "=") {
    const Effect::Kind kind = effect_of_value(statement.subspan(2));
    return {kind == kAccepts || kind == kDeclines ? kind : kWorks, ""};
  }
  const bool is_returned = statement[0] == "return";
  if (is_returned) statement = statement.subspan(1);
  if (is_returned && effect_of_value(statement) != kWorks) return {effect_of_value(statement), ""};
  if (statement.size() > 2 && statement[0] == "this") statement = statement.subspan(2);
  if (!is_identifier(statement[0])) return {};
  std::string name(statement[0]);
  size_t at = 1;
  for (; at + 1 < statement.size() && statement[at] == "::"; at += 2) {
    name.append("::").append(statement[at + 1]);
  }
  if (at < statement.size() ? !is_one_of(statement[at], {"(", "<"}) : !is_macro_case(name))
    return {};
  return effect_of_call(std::move(name), statement.subspan(at), is_returned);
}

}  // namespace

Effect effect_of_texts(Texts tokens) {
  using enum Effect::Kind;
  const auto branches = [](std::string_view text) {
    return text.empty() || is_one_of(text, {"if", "for", "while", "switch", "?"});
  };
  if (std::ranges::any_of(tokens, branches)) return {};
  Effect all{kNothing, ""};
  while (!tokens.empty()) {
    if (is_one_of(tokens[0], {"{", "}", ";"})) {
      tokens = tokens.subspan(1);
      continue;
    }
    const auto length = static_cast<size_t>(std::ranges::find(tokens, ";") - tokens.begin());
    Effect next = effect_of_statement(tokens.first(length));
    tokens = tokens.subspan(length);
    // What follows a refusal only keeps the compiler quiet.
    if (next.kind == kRefuses && all.kind == kNothing) return next;
    if (next.kind == kWorks || (all.kind == kForwards && next.kind == kForwards)) return {};
    if (all.kind != kForwards && next.kind != kNothing) all = std::move(next);
  }
  return all;
}

}  // namespace assay
