#include "analyze/conform/design/prose.h"

#include <algorithm>

#include "analyze/conform/design/parameter_cells.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

/// A larger number beside a dtype is a count or a time, not a tolerance.
constexpr double kMaxTolerance = 0.5;
constexpr size_t kMinStatementBytes = 12;

void read_phrases(const Sentence& sentence, const Vocabulary& vocabulary, Evidence& evidence) {
  for (const Phrase& phrase : vocabulary.phrases()) {
    if (!phrase.pattern.matches(sentence.text)) continue;
    const auto match = phrase.pattern.find(sentence.text);
    if (!match || match->text.empty()) continue;
    const std::string_view clause = sentence.clause_at(match->begin);
    if (vocabulary.pattern("negation").matches(replace_all(clause, match->text, " "))) continue;
    const std::string value = phrase.value.empty() ? to_lower(match->groups[0]) : phrase.value;
    evidence.claim(sentence.quote, phrase.claim, "", value).is_firm =
        !sentence.is_hedged && sentence.header.empty();
  }
}

/// Each number belongs to the dtypes named since the last number: "fp32 1e-4, fp16 and bf16 1e-3".
void read_tolerances(const Sentence& sentence, const Vocabulary& vocabulary, Evidence& evidence) {
  const Pattern& cue = vocabulary.pattern("tolerance");
  if (!cue.matches(sentence.text) && !cue.matches(sentence.header)) return;
  std::vector<std::string> dtypes;
  size_t from = 0;
  for (const Pattern::Match& match : vocabulary.pattern("small_number").find_all(sentence.text)) {
    const std::string before = to_lower(sentence.text.substr(from, match.begin - from));
    from = match.end;
    if (auto named = vocabulary.dtypes_in(before); !named.empty()) dtypes = std::move(named);
    const auto number = parse_number(match.text);
    if (!number || *number > kMaxTolerance || sentence.text.substr(from).starts_with('%')) continue;
    const bool is_relative = contains(before, "rtol");
    const bool is_absolute = contains(before, "atol");
    for (const std::string& dtype : dtypes) {
      Claim& claim = evidence.claim(sentence.quote, "tolerance", dtype, format_number(*number));
      if (is_relative != is_absolute) claim.qualifier = is_relative ? "rtol" : "atol";
    }
  }
}

void read_test_claims(const Sentence& sentence, const Vocabulary& vocabulary, Evidence& evidence) {
  if (sentence.is_hedged) return;
  for (const auto& match : vocabulary.pattern("test_count").find_all(sentence.text)) {
    if (contains(to_lower(sentence.text), "example")) break;
    evidence.claim(sentence.quote, "test_count", "", match.groups[0]);
  }
  for (const auto& match : vocabulary.pattern("test_path").find_all(sentence.quote.text)) {
    // Among the usage notes, a bare file name is the text of a link to a sample.
    if (sentence.is_aside && !contains(match.groups[0], "/")) continue;
    evidence.claim(sentence.quote, "test", match.groups[0]);
  }
}

}  // namespace

void read_table_scenarios(const DesignDocument& document,
                          const std::vector<const DesignTable*>& tables,
                          const Vocabulary& vocabulary, Evidence& evidence) {
  Evidence found;
  for (const DesignTable* table : tables) {
    for (size_t row = 1; row < table->rows.size(); ++row) {
      for (const Cell& cell : table->rows[row]) {
        Sentence sentence;
        sentence.quote = {document.path, cell.line, cell.text};
        sentence.text = fold(cell.text);
        read_phrases(sentence, vocabulary, found);
      }
    }
  }
  std::ranges::copy_if(found.claims, std::back_inserter(evidence.claims),
                       [](const Claim& claim) { return claim.kind == "scenario"; });
}

void read_prose(const std::vector<Sentence>& sentences, std::string_view operator_name,
                const Vocabulary& vocabulary, Evidence& evidence) {
  for (const Sentence& sentence : sentences) {
    const size_t known = evidence.claims.size();
    read_test_claims(sentence, vocabulary, evidence);
    if (sentence.is_aside) continue;
    read_tolerances(sentence, vocabulary, evidence);
    read_phrases(sentence, vocabulary, evidence);
    read_names(sentence, operator_name, vocabulary, evidence);
    const bool is_for_a_person =
        sentence.is_constraint ||
        (sentence.is_implementation && vocabulary.pattern("commitment").matches(sentence.text));
    if (evidence.claims.size() == known && is_for_a_person && !sentence.is_code &&
        sentence.text.size() >= kMinStatementBytes && !sentence.text.ends_with(':')) {
      evidence.claim(sentence.quote, "statement", sentence.text);
    }
    for (const auto& dtype : vocabulary.dtypes_in(affirmed_part(sentence.text, vocabulary))) {
      evidence.claim(sentence.quote, "dtype_mention", "", dtype);
    }
  }
}

}  // namespace assay::analyze::conform
