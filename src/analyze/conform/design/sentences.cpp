#include "analyze/conform/design/sentences.h"

#include <algorithm>

#include <re2/re2.h>

#include "support/path.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

constexpr size_t kMaxSentenceCharacters = 600;

std::vector<std::string_view> split_sentences(std::string_view line) {
  static const RE2 kEnd(R"(。|；|[a-z`)]{2}[.;] )");
  std::vector<std::string_view> sentences;
  re2::StringPiece end;
  while (kEnd.Match(line, 0, line.size(), RE2::UNANCHORED, &end, 1)) {
    const size_t length = end.data() + end.size() - line.data();
    sentences.push_back(line.substr(0, length));
    line.remove_prefix(length);
  }
  if (!line.empty()) sentences.push_back(line);
  return sentences;
}

std::string without_markup(std::string text) {
  static const RE2 kMarkup(R"(\]\([^)]*\)|</?(?:term|br|li|ul|p|b|a|div|code|su[bp])\b[^>]*>)");
  RE2::GlobalReplace(&text, kMarkup, " ");
  return text;
}

}  // namespace

std::string_view Sentence::clause_at(size_t position) const {
  const size_t before = text.find_last_of(",;|", position);
  const size_t begin = before == std::string::npos ? 0 : before + 1;
  return std::string_view(text).substr(begin, text.find_first_of(",;|", begin) - begin);
}

bool is_under_heading(const DesignDocument& document, size_t section, const Pattern& pattern) {
  size_t last_chapter = document.sections.size() - 1;
  while (document.sections[last_chapter].parent != 0) {
    last_chapter = document.sections[last_chapter].parent;
  }
  const size_t title = last_chapter == 1 && document.sections[1].level == 1 ? 1 : 0;
  for (; section > title; section = document.sections[section].parent) {
    if (pattern.matches(document.sections[section].heading)) return true;
  }
  return false;
}

std::string row_text(const std::vector<Cell>& row) {
  std::vector<std::string> texts;
  for (const Cell& cell : row) {
    if (!cell.text.empty()) texts.push_back(cell.text);
  }
  return join(texts, " | ");
}

std::vector<Sentence> sentences_of(const DesignDocument& document,
                                   const std::vector<const DesignTable*>& skipped,
                                   const Vocabulary& vocabulary) {
  const bool is_design_file = vocabulary.pattern("design_title").matches(file_name(document.path));
  std::vector<Sentence> blanks(document.sections.size());
  for (size_t i = 0; i < blanks.size(); ++i) {
    const auto is_under = [&](std::string_view key) {
      return is_under_heading(document, i, vocabulary.pattern(key));
    };
    blanks[i].section = i;
    blanks[i].is_aside = is_under("aside_heading");
    blanks[i].is_implementation = is_design_file || is_under("implementation_heading");
    blanks[i].is_constraint = is_under("constraint_heading");
  }
  std::vector<Sentence> sentences;
  const auto add = [&](size_t section, int line, std::string_view words) -> Sentence& {
    Sentence& sentence = sentences.emplace_back(blanks[section]);
    sentence.quote = {document.path, line, abbreviate(trim(words), kMaxSentenceCharacters)};
    sentence.text = without_markup(fold(sentence.quote.text));
    sentence.is_aside |= vocabulary.pattern("aside").matches(sentence.text);
    sentence.is_hedged = vocabulary.pattern("hedge").matches(sentence.text);
    return sentence;
  };
  for (const Passage& passage : document.passages) {
    for (const std::string_view words : split_sentences(passage.text)) {
      add(passage.section, passage.line, words).is_code = passage.is_code;
    }
  }
  for (const DesignTable& table : document.tables) {
    if (table.rows.empty() || std::ranges::count(skipped, &table) != 0) continue;
    const std::string header = fold(abbreviate(row_text(table.rows[0]), kMaxSentenceCharacters));
    const bool compares = vocabulary.pattern("comparison_header").matches(header);
    for (size_t i = 1; i < table.rows.size(); ++i) {
      Sentence& row = add(table.section, table.rows[i].back().line, row_text(table.rows[i]));
      row.header = header;
      row.is_aside |= compares;
    }
  }
  std::ranges::stable_sort(sentences, {}, [](const Sentence& s) { return s.quote.line; });
  return sentences;
}

}  // namespace assay::analyze::conform
