#include "analyze/registrations/idioms/call_arguments.h"

#include <algorithm>

#include "analyze/registrations/chains.h"
#include "analyze/registrations/schemes.h"
#include "support/text.h"

namespace assay::analyze {
namespace {

/// The key is among the first arguments.
constexpr size_t kMostKeyPosition = 3;

bool is_named_constant(resolve::TokenSpan tokens) {
  if (tokens.empty() || !std::ranges::all_of(tokens, [](const MacroToken& token) {
        return resolve::is_word(token) || token.is("::");
      })) {
    return false;
  }
  const std::string_view last = tokens.back().text;
  return !tokens[0].is("new") && last.size() > 1 && is_upper(last[last[0] == 'k' ? 1 : 0]);
}

/// The class or function in `new Relu`, `make_unique<Relu>()` or `&Relu::Create`.
std::string implementation_in(resolve::TokenSpan tokens) {
  if (!tokens.empty() && is_one_of(tokens[0].text, {"new", "&"})) tokens = tokens.subspan(1);
  if (tokens.empty() || !resolve::is_word(tokens[0])) return {};
  const auto angle = std::ranges::find(tokens, "<", &MacroToken::text);
  if (angle != tokens.end() && (angle - 1)->text.starts_with("make_"))
    return resolve::spelling(resolve::inside(tokens, static_cast<size_t>(angle - tokens.begin())));
  return resolve::spelling({tokens.begin(), std::ranges::find(tokens, "(", &MacroToken::text)});
}

bool names_key(std::string_view variable) {
  const Words words = name_words(variable);
  return !words.empty() && is_one_of(words.back(), {"name", "names", "key", "type", "id"});
}

std::vector<std::string> keys_in(resolve::TokenSpan argument, const Vocabulary& vocabulary) {
  if (resolve::opens_at(argument, 0, "{") && resolve::opens_at(argument, 1, "{") &&
      resolve::inside(argument, 1).size() + 4 == argument.size()) {
    argument = resolve::inside(argument, 0);
  }
  const bool is_list = resolve::opens_at(argument, 0, "{");
  std::vector<std::string> keys;
  for (const resolve::TokenSpan part :
       is_list ? resolve::split_call(resolve::inside(argument, 0)) : std::vector{argument}) {
    const bool is_prefixed = part.size() > 2 && part[1].is("+");
    const resolve::TokenSpan constant = part.subspan(is_prefixed ? 2 : 0);
    std::string key =
        is_named_constant(constant) ? resolve::spelling(constant) : whole_literal(part);
    if (is_plain_name(key) && !vocabulary.names_backend(key) && !vocabulary.names_dtype(key))
      keys.push_back(std::move(key));
  }
  return keys;
}

}  // namespace

void read_template_arguments(const std::vector<resolve::TokenSpan>& arguments,
                             const Vocabulary& vocabulary, Registration& row) {
  bool knows_all = true;
  for (const resolve::TokenSpan argument : arguments) {
    std::string text = resolve::spelling(argument);
    if (vocabulary.names_dtype(text)) {
      add_dtype(row, std::move(text));
    } else if (vocabulary.names_backend(text)) {
      row.backend = std::move(text);
    } else if (row.implementation.empty()) {
      row.implementation = std::move(text);
    } else {
      knows_all = false;
    }
  }
  if (!knows_all) row.dtypes.clear();
}

std::vector<std::string> read_call_arguments(const resolve::MacroCall& call, size_t first,
                                             const Vocabulary& vocabulary, Registration& row) {
  std::vector<std::string> keys;
  for (size_t i = first; i < call.arguments.size(); ++i) {
    const resolve::TokenSpan argument = call.arguments[i];
    const std::string literal = whole_literal(argument);
    const std::string text = literal.empty() ? resolve::spelling(argument) : literal;
    if (vocabulary.names_backend(text)) {
      row.backend = text;
    } else if (vocabulary.names_dtype(text)) {
      add_dtype(row, text);
    } else if (!keys.empty()) {
      if (row.implementation.empty()) row.implementation = implementation_in(argument);
    } else if (i < kMostKeyPosition) {
      keys = keys_in(argument, vocabulary);
      // Whatever follows a computed key is no key either.
      if (keys.empty() && std::ranges::any_of(argument, resolve::is_literal)) return {};
      if (keys.empty() && argument.size() == 1 && names_key(argument[0].text)) return {};
    }
  }
  return keys;
}

}  // namespace assay::analyze
