#include <algorithm>
#include <charconv>
#include <set>
#include <unordered_set>

#include "extract/details/readers.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr int kMaxRank = 8;
constexpr size_t kMaxPhraseBytes = 200;
/// A table of data has endless distinct ones, which say nothing new.
constexpr size_t kMaxSightings = 100'000;

/// The text with its comment lines and block comments blanked, so that lines keep their numbers.
std::string without_comments(std::string text, Language language) {
  const bool is_cpp = is_c_family(language);
  if (!is_cpp && language != Language::kPython && language != Language::kShell) return text;
  bool at_line_start = true;
  for (size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = std::string_view(text).substr(i);
    size_t length = 0;
    if (at_line_start && rest.starts_with(is_cpp ? "//" : "#")) length = rest.find('\n');
    if (at_line_start && is_cpp && rest.starts_with("/*")) length = rest.find("*/");
    at_line_start = rest[0] == '\n' || (at_line_start && is_space(rest[0]));
    if (length == 0) continue;
    for (length = std::min(length, rest.size()); length > 0; --length, ++i) {
      if (text[i] != '\n') text[i] = ' ';
    }
    at_line_start = true;
  }
  return text;
}

/// The whole numbers up to a closing bracket; the rank is 0 if something else stands there.
TestText::Sighting shape_at(std::string_view rest, int line) {
  TestText::Sighting shape{.line = line, .elements = 1};
  for (bool has_more = true; has_more && shape.rank <= kMaxRank;) {
    while (rest.starts_with(' ')) rest.remove_prefix(1);
    uint32_t extent = 0;
    const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), extent);
    if (error != std::errc()) break;
    rest.remove_prefix(end - rest.data());
    shape.elements *= extent;
    ++shape.rank;
    has_more = rest.starts_with(',');
    if (has_more) rest.remove_prefix(1);
  }
  if (shape.rank > kMaxRank || rest.empty() || !contains(")]}", rest.substr(0, 1))) shape.rank = 0;
  return shape;
}

void read_sightings(std::string_view text, Language language, TestText& test) {
  std::unordered_set<std::string_view> words;
  std::set<std::pair<int, uint64_t>> shapes;
  int line = 1;
  for (size_t i = 0; i < text.size() && test.sightings.size() < kMaxSightings; ++i) {
    if (text[i] == '\n') ++line;
    if (text[i] == '[' || text[i] == '{' || (text[i] == '(' && !is_c_family(language))) {
      const TestText::Sighting shape = shape_at(text.substr(i + 1), line);
      if (shape.rank > 0 && shapes.emplace(shape.rank, shape.elements).second)
        test.sightings.push_back(shape);
    }
    const size_t begin = i;
    if (!is_letter(text[i])) continue;
    while (i + 1 < text.size() && is_word_char(text[i + 1])) ++i;
    const std::string_view word = text.substr(begin, i + 1 - begin);
    if (words.insert(word).second)
      test.sightings.push_back({.line = line, .word = std::string(word)});
  }
}

void read_phrases(std::string_view line, TestText& test) {
  line = trim(line);
  for (size_t sign = line.find_first_of("(="); sign != std::string_view::npos;
       sign = line.find_first_of("(=", sign + 1)) {
    size_t begin = sign;
    for (int words = 0; words < 2; ++words) {
      size_t at = begin;
      while (at > 0 && is_space(line[at - 1])) --at;
      if (at == 0 || !is_word_char(line[at - 1])) break;
      while (at > 0 && is_word_char(line[at - 1])) --at;
      begin = at;
    }
    if (begin == sign || sign - begin > kMaxPhraseBytes) continue;
    ++test.phrases[std::string(begin == 0 ? "" : "~ ")
                       .append(line.substr(begin, sign + 1 - begin))];
  }
}

}  // namespace

TestText extract_test_text(Language language, std::string_view source) {
  const std::string text = without_comments(std::string(source), language);
  TestText test;
  read_sightings(text, language, test);
  test.lines = count_lines(trim(text));
  for (size_t at = 0; (at = text.find("\"id\"", at)) != std::string::npos; ++at) ++test.ids;
  if (language != Language::kPython && !is_c_family(language)) return test;
  for (const std::string_view line : split_lines(text)) read_phrases(line, test);
  read_number_bindings(text, test);
  return test;
}

}  // namespace assay::extract
