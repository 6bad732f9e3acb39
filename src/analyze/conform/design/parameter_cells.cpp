#include "analyze/conform/design/parameter_cells.h"

#include <algorithm>

#include "support/text.h"

namespace assay::analyze::conform {
namespace {

constexpr std::string_view kReference = "reference";
constexpr size_t kMaxTraits = 128;

void add_trait(Parameter& parameter, std::string_view kind, std::string_view value,
               const Cell& cell, bool is_firm = true) {
  const bool is_known = std::ranges::any_of(
      parameter.traits, [&](const Trait& t) { return t.kind == kind && t.value == value; });
  if (is_known || parameter.traits.size() >= kMaxTraits) return;
  parameter.traits.push_back(
      {std::string(kind), std::string(value), cell.line, cell.text, is_firm});
}

bool has_dtypes(const Parameter& parameter) {
  return std::ranges::count(parameter.traits, "dtype", &Trait::kind) != 0;
}

const Parameter* parameter_named_in(std::string_view text, const Signature& signature) {
  for (const std::string_view word : words_of(text)) {
    for (const Parameter& parameter : signature.parameters) {
      if (parameter.name == word || parameter.alias == word) return &parameter;
    }
  }
  return nullptr;
}

void take_from_notes(Parameter& parameter, const Signature& signature,
                     const std::vector<const Sentence*>& notes, const Vocabulary& vocabulary) {
  for (const Sentence* note : notes) {
    const Parameter* named = parameter_named_in(note->text, signature);
    if (named != nullptr && std::ranges::count(words_of(note->text), parameter.name) == 0) continue;
    for (const std::string& dtype : vocabulary.dtypes_in(affirmed_part(note->text, vocabulary))) {
      add_trait(parameter, "dtype", dtype, {note->quote.text, note->quote.line}, named == nullptr);
    }
  }
}

void take_from_other(Parameter& parameter, const Trait& reference, const Signature& signature) {
  const Parameter* other = parameter_named_in(reference.value, signature);
  // "The same as the input" names none, and may stand beside the parameter's own name.
  const bool is_exact = other != nullptr && other != &parameter && !has_dtypes(parameter);
  if (other == nullptr || other == &parameter) other = &signature.parameters.front();
  if (other == &parameter) return;
  const Cell cell{reference.text, reference.line};
  for (const Trait& trait : other->traits) {
    if (trait.kind != "dtype") continue;
    add_trait(parameter, "dtype", trait.value, cell, trait.is_firm && is_exact);
  }
}

}  // namespace

std::string_view role_in(std::string_view text, const Vocabulary& vocabulary) {
  if (vocabulary.pattern("attribute").matches(text)) return "attribute";
  const auto input = vocabulary.pattern("input").find(text);
  const auto output = vocabulary.pattern("output").find(text);
  if (output && (!input || output->begin < input->begin)) return "output";
  return input ? "input" : "";
}

std::string_view affirmed_part(std::string_view text, const Vocabulary& vocabulary) {
  const auto denial = vocabulary.pattern("unsupported").find(text);
  if (!denial) return text;
  // "BF16 is not supported" denies what stands before it.
  const bool denies_rest = !vocabulary.dtypes_in(text.substr(denial->end)).empty();
  const size_t clause = text.find_last_of(";(", denial->begin);
  return text.substr(0, denies_rest                        ? denial->begin
                        : clause == std::string_view::npos ? 0
                                                           : clause);
}

void read_type_cell(const Cell& cell, const Vocabulary& vocabulary, Parameter& parameter) {
  const std::string folded = fold(cell.text);
  const std::string_view text = affirmed_part(folded, vocabulary);
  bool is_open = vocabulary.pattern("open_list").matches(text);
  for (const std::string_view word : words_of(text)) {
    if (const auto type = vocabulary.attribute_type(word); parameter.role == "attribute") {
      if (!type.empty()) add_trait(parameter, "type", type, cell);
    } else if (const auto dtype = vocabulary.dtype(to_upper(word)); !dtype.empty()) {
      add_trait(parameter, "dtype", dtype, cell);
    } else if (vocabulary.pattern("dtype_like").matches(word)) {
      add_trait(parameter, "misspelt_dtype", word, cell);
      is_open = true;
    }
  }
  if (parameter.role == "attribute") return;
  if (vocabulary.pattern("same_as").matches(text) ||
      vocabulary.pattern("see_below").matches(text)) {
    add_trait(parameter, kReference, text, cell);
  }
  if (is_open) add_trait(parameter, "dtype", kOpenList, cell);
}

void read_type_in_prose(const Cell& cell, const Vocabulary& vocabulary, Parameter& parameter) {
  const auto cue = vocabulary.pattern("dtype_column").find(cell.text);
  if (!cue || parameter.role == "attribute") return;
  const size_t begin = vocabulary.dtypes_in(cell.text).empty() ? cue->begin : 0;
  read_type_cell({cell.text.substr(begin), cell.line}, vocabulary, parameter);
}

void read_format_cell(const Cell& cell, const Vocabulary& vocabulary, Parameter& parameter) {
  const std::string folded = fold(cell.text);
  for (const std::string_view word : words_of(folded)) {
    const std::string_view format = vocabulary.format(word);
    if (!format.empty() && parameter.role != "attribute")
      add_trait(parameter, "format", format, cell);
  }
}

void read_remarks(const Cell& cell, const Vocabulary& vocabulary, Parameter& parameter) {
  const std::string text = fold(cell.text);
  const auto stated = vocabulary.pattern("default_value").find(text);
  if (stated && std::ranges::count(parameter.traits, "default", &Trait::kind) == 0) {
    add_trait(parameter, "default", canonical_literal(stated->groups[0]), cell);
  }
  if (vocabulary.pattern("optional").matches(text))
    add_trait(parameter, "presence", "optional", cell);
  if (vocabulary.pattern("required").matches(text))
    add_trait(parameter, "presence", "required", cell);
  if (vocabulary.pattern("unused").matches(text)) add_trait(parameter, "unused", "", cell);
  if (vocabulary.pattern("in_place").matches(text)) add_trait(parameter, "in_place", "", cell);
  if (vocabulary.pattern("negative_values").matches(text))
    add_trait(parameter, "negative", "", cell);
}

void resolve_references(Signature& signature, const std::vector<const Sentence*>& notes,
                        const Vocabulary& vocabulary) {
  for (Parameter& parameter : signature.parameters) {
    const auto found = std::ranges::find(parameter.traits, kReference, &Trait::kind);
    if (found == parameter.traits.end()) continue;
    const Trait reference = std::move(*found);
    parameter.traits.erase(found);
    std::erase_if(parameter.traits, [](const Trait& trait) { return trait.kind == kReference; });
    if (vocabulary.pattern("see_below").matches(reference.value)) {
      take_from_notes(parameter, signature, notes, vocabulary);
    } else {
      take_from_other(parameter, reference, signature);
    }
    if (!has_dtypes(parameter)) {
      add_trait(parameter, "dtype", kOpenList, {reference.text, reference.line});
    }
  }
}

}  // namespace assay::analyze::conform
