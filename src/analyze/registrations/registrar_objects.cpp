#include "analyze/registrations/registrar_objects.h"

#include <algorithm>

#include "support/text.h"

namespace assay::analyze {
namespace {

/// `Register` alone may be a processor's, so it needs more to speak for it.
bool is_registrar_type(std::string_view type, bool is_template, const Vocabulary& vocabulary) {
  const Words words = name_words(type);
  if (words.empty() || vocabulary.is_about_tooling(words)) return false;
  if (is_one_of(words.back(), {"registrar", "registerer"})) return true;
  if (words.back() != "register" && words.front() != "register") return false;
  if (!vocabulary.kind(words).empty()) return true;
  return is_template && words.size() > 2 && !vocabulary.is_about_hardware(words);
}

/// As in `int count` and `const Name& name`, which make the declaration a function's.
bool is_parameter(resolve::TokenSpan argument) {
  if (argument.size() < 2 || !resolve::is_word(argument[0]) || argument[0].is("new")) return false;
  const MacroToken& last = argument.back();
  return is_one_of(last.text, {"&", "*"}) ||
         (resolve::is_word(last) && !argument[argument.size() - 2].is("::"));
}

/// A key is a string or a constant; a number, a priority or a callback is not.
std::string key_among(const std::vector<resolve::TokenSpan>& arguments) {
  if (arguments.empty() || arguments[0].empty()) return {};
  const resolve::TokenSpan first = arguments[0];
  if (resolve::is_literal(first[0])) return resolve::first_literal(first);
  const bool is_constant = std::ranges::all_of(
      first, [](const MacroToken& token) { return resolve::is_word(token) || token.is("::"); });
  std::string key = resolve::spelling(first);
  return is_constant && !is_digit(key[0]) && !contains(to_lower(key), "priority") ? key : "";
}

/// `Relu` from `Creator<ns::Relu>`.
std::string innermost_class(resolve::TokenSpan tokens) {
  const auto close = std::ranges::find_if(
      tokens, [](const MacroToken& token) { return is_one_of(token.text, {">", ">>", ","}); });
  if (close == tokens.begin()) return {};
  const MacroToken& last = *(close - 1);
  return resolve::is_word(last) && !is_digit(last.text[0]) && !resolve::is_scalar_type(last.text)
             ? std::string(last.text)
             : "";
}

}  // namespace

std::optional<Sighting> sight_object(resolve::TokenSpan tokens, const Vocabulary& vocabulary) {
  const bool is_template = resolve::opens_at(tokens, 1, "<");
  if (tokens.size() < 2 || !is_registrar_type(tokens[0].text, is_template, vocabulary)) return {};
  const auto open = static_cast<size_t>(
      std::ranges::find_if(tokens, [](const MacroToken& t) { return t.is("(") || t.is("{"); }) -
      tokens.begin());
  if (open < 2 || !resolve::is_word(tokens[open - 1])) return {};
  if (is_template ? !tokens[open - 2].text.ends_with('>') : open != 2) return {};
  std::vector<resolve::TokenSpan> arguments;
  if (open < tokens.size()) {
    const resolve::TokenSpan content = resolve::inside(tokens, open);
    if (open + content.size() + 2 != tokens.size()) return {};
    if (content.empty() && tokens[open].is("(")) return {};
    arguments = resolve::split_call(content);
  }
  if (std::ranges::any_of(arguments, is_parameter)) return {};
  Sighting sighting;
  Registration& registration = sighting.registration;
  registration.macro = tokens[0].text;
  registration.is_discovered = true;
  if (is_template) registration.implementation = innermost_class(tokens.first(open).subspan(2));
  const std::string key = key_among(arguments);
  sighting.arguments.push_back({key.empty() ? registration.implementation : key});
  return sighting;
}

}  // namespace assay::analyze
