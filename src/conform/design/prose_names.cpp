#include <algorithm>

#include "conform/design/prose.h"
#include "support/text.h"

namespace assay::conform {
namespace {

/// A word of a sentence that may name something in the code.
struct Mention {
  std::string_view word;
  size_t position = 0;
  bool is_quoted = false;
  std::string_view qualifier;  ///< The name before "::".
  bool is_called = false;
  bool is_spelt_as_function = false;  ///< With empty brackets, or said to be a function.
};

std::vector<Mention> mentions_in(const Sentence& sentence, const Vocabulary& vocabulary) {
  const std::string_view text = sentence.text;
  std::vector<Mention> mentions;
  std::string_view previous;
  for (const std::string_view word : words_of(text)) {
    const size_t position = word.data() - text.data();
    const std::string_view before = text.substr(0, position);
    const std::string_view after = text.substr(position + word.size());
    const bool is_file = after.size() > 1 && after[0] == '.' && is_lower(after[1]);
    if (is_identifier(word) && !is_file && !after.starts_with("::")) {
      mentions.push_back({word, position, std::ranges::count(before, '`') % 2 == 1,
                          before.ends_with("::") ? previous : "", after.starts_with('('),
                          vocabulary.pattern("function_after").matches(after)});
    }
    previous = word;
  }
  return mentions;
}

/// A ban reaches from its cue to the sentence's end, or to what is used instead.
bool is_forbidden(const Sentence& sentence, const Mention& mention, const Vocabulary& vocabulary) {
  const std::string_view before = std::string_view(sentence.text).substr(0, mention.position);
  const std::string_view after =
      std::string_view(sentence.text).substr(before.size() + mention.word.size());
  if (vocabulary.pattern("forbidden_after").matches(after)) return true;
  const auto cues = vocabulary.pattern("forbids").find_all(before);
  return !cues.empty() &&
         vocabulary.pattern("list_of_names").matches(before.substr(cues.back().end));
}

bool is_function_like(const Mention& mention, const Vocabulary& vocabulary) {
  const std::string_view word = mention.word;
  const std::vector<std::string> parts = name_words(word);
  return is_upper(word.front()) && !is_macro_case(word) && parts.size() > 1 &&
         (vocabulary.is("verbs", parts.front()) || mention.is_spelt_as_function) &&
         !vocabulary.is("stage_names", word);
}

void read_constants(const Sentence& sentence, const Vocabulary& vocabulary, Evidence& evidence) {
  for (const Pattern::Match& match : vocabulary.pattern("constant").find_all(sentence.text)) {
    const auto [name, value] = match.groups;
    const auto number = parse_number(value);
    if (!number || !vocabulary.dtype(name).empty() ||
        vocabulary.pattern("continues_number").matches(sentence.text.substr(match.end))) {
      continue;
    }
    evidence.claim(sentence.quote, "constant", name, format_number(*number)).is_firm =
        !sentence.is_hedged;
  }
}

}  // namespace

void read_names(const Sentence& sentence, std::string_view operator_name,
                const Vocabulary& vocabulary, Evidence& evidence) {
  read_constants(sentence, vocabulary, evidence);
  for (const Mention& mention : mentions_in(sentence, vocabulary)) {
    const bool is_qualified = vocabulary.is("api_namespaces", mention.qualifier);
    const bool is_api = is_qualified || vocabulary.is("vector_apis", mention.word) ||
                        vocabulary.is("other_apis", mention.word);
    const bool is_function = !is_api && is_function_like(mention, vocabulary);

    if (!is_api && !is_function && !mention.is_quoted) continue;
    if (!mention.qualifier.empty() && !is_qualified) continue;

    if (is_forbidden(sentence, mention, vocabulary)) {
      if (is_api || is_upper(mention.word.front()) || mention.is_called) {
        evidence.claim(sentence.quote, "forbids", mention.word).is_firm = !sentence.is_hedged;
      }
      continue;
    }
    const std::string_view clause = sentence.clause_at(mention.position);
    const std::string_view lead(clause.data(), mention.word.data());
    if (vocabulary.pattern("negation").matches(clause) ||
        vocabulary.pattern("replaced").matches(lead))
      continue;
    const bool is_used =
        vocabulary.pattern("uses").matches(clause) ||
        (clause.size() <= mention.word.size() + 2 && contains(sentence.header, "API"));
    // A design calls the operator by its name, which may be an API's as well.
    if (!is_qualified && contains(name_key(operator_name), name_key(mention.word)) &&
        !(is_used && mention.is_quoted && name_key(operator_name) != name_key(mention.word))) {
      continue;
    }
    const bool is_marked = mention.is_quoted || is_qualified || mention.is_called ||
                           name_words(mention.word).size() > 1;
    if (is_api && (sentence.is_implementation ? is_marked || is_used : is_used && is_marked)) {
      evidence.claim(sentence.quote, "requires", mention.word).is_firm =
          !sentence.is_hedged && (is_marked || is_used);
    } else if (is_function && (sentence.is_implementation || mention.is_quoted)) {
      evidence.claim(sentence.quote, "function", mention.word).is_firm = !sentence.is_hedged;
    }
  }
}

}  // namespace assay::conform
