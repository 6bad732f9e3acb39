#include "analyze/registrations/chains.h"

#include <algorithm>

#include "support/text.h"

namespace assay::analyze {
namespace {

/// How many tokens after a word such as "type" a name is still taken for one.
constexpr size_t kReach = 6;

void add_once(std::vector<std::string>& all, std::string_view text) {
  if (!text.empty() && std::ranges::count(all, text) == 0) all.emplace_back(text);
}

/// The backend in the name of an attribute that holds the work, such as "compute_gpu".
std::string_view backend_of_work(std::string_view literal, const Vocabulary& vocabulary) {
  if (contains(literal, " ")) return {};
  Words words = name_words(literal);
  const std::string_view backend = vocabulary.take_backend(words);
  return vocabulary.has("work_words", words) ? backend : "";
}

bool is_ruled_out(resolve::TokenSpan tokens, size_t at) {
  return tokens[at - 1].is("!=") ||
         (at > 2 && tokens[at - 3].is("!=") && is_one_of(tokens[at - 1].text, {"::", "<"}));
}

/// What `Device(X)` is given, even if it is no known name.
std::vector<std::string> stated_devices(resolve::TokenSpan tokens) {
  std::vector<std::string> devices;
  for (size_t at = 0; at + 3 < tokens.size(); ++at) {
    const std::string_view device = tokens[at + 2].text;
    if (tokens[at].is("Device") && tokens[at + 1].is("(") && tokens[at + 3].is(")") &&
        is_macro_case(device)) {
      add_once(devices, device);
    }
  }
  return devices;
}

}  // namespace

Chain read_chain(const resolve::MacroCall& call, const Vocabulary& vocabulary) {
  const resolve::TokenSpan tokens = call.whole;
  Chain chain;
  std::vector<std::string> unannounced;
  size_t type_until = 0;
  size_t device_until = 0;
  auto at = static_cast<size_t>(std::ranges::find(tokens, ".", &MacroToken::text) - tokens.begin());
  for (++at; at < tokens.size(); ++at) {
    const bool is_literal = resolve::is_literal(tokens[at]);
    // Neither a lambda's parameters nor what a condition rules out are served.
    if (tokens[at].is("[") || tokens[at].is(".")) type_until = device_until = 0;
    if (is_ruled_out(tokens, at) || (!is_literal && !resolve::is_word(tokens[at]))) continue;
    const std::string_view text = is_literal ? literal_content(tokens[at].text) : tokens[at].text;
    if (is_literal) add_once(chain.backends, backend_of_work(text, vocabulary));
    const bool is_scoped = at > 1 && tokens[at - 1].is("::");
    if (!resolve::opens_at(tokens, at + 1, "::") &&
        vocabulary.names_backend(is_scoped ? resolve::spelling(tokens.subspan(at - 2, 3))
                                           : std::string(text))) {
      if (at < device_until) add_once(chain.backends, text);
      if (!is_literal) add_once(unannounced, text);
    } else if (at < type_until && !is_literal && vocabulary.names_dtype(text)) {
      add_once(chain.dtypes, text);
      type_until = at + kReach;
    } else if (!is_literal) {
      for (const std::string_view word : name_words(text)) {
        if (is_one_of(word, {"type", "types", "dtype", "dtypes"})) type_until = at + kReach;
        if (is_one_of(word, {"device", "devices", "backend", "target"})) device_until = at + kReach;
      }
    }
  }
  if (chain.backends.empty()) chain.backends = stated_devices(tokens);
  if (chain.backends.empty() && unannounced.size() == 1) chain.backends = unannounced;
  return chain;
}

std::vector<Registration> on_each_backend(const Registration& row,
                                          const std::vector<std::string>& backends) {
  std::vector<Registration> rows(std::max<size_t>(backends.size(), 1), row);
  for (size_t i = 0; i < backends.size(); ++i) rows[i].backend = backends[i];
  return rows;
}

std::string whole_literal(resolve::TokenSpan tokens) {
  const bool has_prefix =
      tokens.size() == 3 && tokens[1].is("+") && contains(to_lower(tokens[0].text), "prefix");
  if (has_prefix) return resolve::first_literal(tokens.subspan(2));
  const bool is_piece = std::ranges::any_of(
      tokens, [](const MacroToken& token) { return is_one_of(token.text, {"+", "?"}); });
  return is_piece ? "" : resolve::first_literal(tokens);
}

}  // namespace assay::analyze
