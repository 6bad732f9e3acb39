#include <algorithm>

#include "analyze/conform/design/prose.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

/// A word of a sentence that may name something in the code.
struct Mention {
  std::string_view word;
  size_t position = 0;
  bool is_quoted = false;
  bool is_called = false;
  bool is_spelt_as_function = false;  ///< With empty brackets, or said to be a function.
  bool is_qualified_api = false;      ///< It follows a namespace of the framework's APIs.
  bool is_api = false;

  /// Whether its spelling sets it apart from an ordinary word.
  bool is_marked() const {
    return is_quoted || is_qualified_api || is_called || name_words(word).size() > 1;
  }
};

/// Names in other namespaces than the APIs' are left out.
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
      const std::string_view qualifier = before.ends_with("::") ? previous : "";
      const bool is_qualified_api = vocabulary.is("api_namespaces", qualifier);
      if (is_qualified_api || qualifier.empty()) {
        mentions.push_back(
            {.word = word,
             .position = position,
             .is_quoted = std::ranges::count(before, '`') % 2 == 1,
             .is_called = after.starts_with('('),
             .is_spelt_as_function = vocabulary.pattern("function_after").matches(after),
             .is_qualified_api = is_qualified_api,
             .is_api = is_qualified_api || vocabulary.is("vector_apis", word) ||
                       vocabulary.is("other_apis", word)});
      }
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
  return !mention.is_api && is_upper(word.front()) && !is_macro_case(word) && parts.size() > 1 &&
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

bool is_denied(const Sentence& sentence, const Mention& mention, const Vocabulary& vocabulary) {
  const std::string_view clause = sentence.clause_at(mention.position);
  return vocabulary.pattern("negation").matches(clause) ||
         vocabulary.pattern("replaced").matches({clause.data(), mention.word.data()});
}

/// Its clause says so, or it has a cell to itself in a table of APIs.
bool is_said_to_be_used(const Sentence& sentence, const Mention& mention,
                        const Vocabulary& vocabulary) {
  const std::string_view clause = sentence.clause_at(mention.position);
  return vocabulary.pattern("uses").matches(clause) ||
         (clause.size() <= mention.word.size() + 2 && contains(sentence.header, "API"));
}

/// A design calls the operator by its name, or by a part of it, which may be an API's as well.
bool means_the_operator(const Mention& mention, bool is_used, std::string_view operator_name) {
  const std::string whole = name_key(operator_name);
  const std::string key = name_key(mention.word);
  return !mention.is_qualified_api && contains(whole, key) &&
         (whole == key || !is_used || !mention.is_quoted);
}

void read_expected_name(const Sentence& sentence, const Mention& mention,
                        std::string_view operator_name, const Vocabulary& vocabulary,
                        Evidence& evidence) {
  const bool is_used = is_said_to_be_used(sentence, mention, vocabulary);
  if (is_denied(sentence, mention, vocabulary) ||
      means_the_operator(mention, is_used, operator_name))
    return;
  // Under a heading on the implementation one sign is enough; elsewhere it takes both.
  const bool is_required =
      sentence.is_implementation ? mention.is_marked() || is_used : mention.is_marked() && is_used;
  if (mention.is_api && is_required) {
    evidence.claim(sentence.quote, "requires", mention.word).is_firm = !sentence.is_hedged;
  } else if (is_function_like(mention, vocabulary) &&
             (sentence.is_implementation || mention.is_quoted)) {
    evidence.claim(sentence.quote, "function", mention.word).is_firm = !sentence.is_hedged;
  }
}

}  // namespace

void read_names(const Sentence& sentence, std::string_view operator_name,
                const Vocabulary& vocabulary, Evidence& evidence) {
  read_constants(sentence, vocabulary, evidence);
  for (const Mention& mention : mentions_in(sentence, vocabulary)) {
    if (!mention.is_api && !mention.is_quoted && !is_function_like(mention, vocabulary)) continue;
    if (!is_forbidden(sentence, mention, vocabulary)) {
      read_expected_name(sentence, mention, operator_name, vocabulary, evidence);
    } else if (mention.is_api || is_upper(mention.word.front()) || mention.is_called) {
      evidence.claim(sentence.quote, "forbids", mention.word).is_firm = !sentence.is_hedged;
    }
  }
}

}  // namespace assay::analyze::conform
