#include "extract/docs/legal_notice.h"

#include <algorithm>
#include <array>

#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kNoticeBytes = 2048;
constexpr size_t kWordsOfTerms = 3;

/// The first word of the name in "copyright (c) 2019-present by name", or "".
std::string holder_in(std::string_view line) {
  if (!contains(line, "copyright") || std::ranges::none_of(line, is_digit)) return {};
  const std::vector<std::string> words = name_words(line);
  const auto name = std::ranges::find_if(words, [](std::string_view word) {
    return word.size() > 1 && !is_digit(word[0]) &&
           !is_one_of(word, {"copyright", "by", "the", "present"});
  });
  return words.front() == "copyright" && name != words.end() ? *name : "";
}

/// The licence that the line names, or else the first words of its grant; "" for any other line.
std::string terms_in(std::string_view line) {
  constexpr std::array kSigns{"licen", "permission", "redistribut", "warranty", "public domain"};
  if (std::ranges::none_of(kSigns, [&](const char* sign) { return contains(line, sign); }))
    return {};
  std::vector<std::string> words = name_words(line);
  for (const std::string& word : words) {
    if (is_one_of(word, {"apache", "bsd", "mit"})) return word;
    if (word == "gnu" || contains(word, "gpl")) return "gpl";
  }
  words.resize(std::min(words.size(), kWordsOfTerms));
  return join(words, " ");
}

}  // namespace

LegalNotice read_legal_notice(std::string_view text) {
  const std::string head = to_lower(text.substr(0, kNoticeBytes));
  LegalNotice notice;
  for (const std::string_view line : split_lines(head)) {
    std::string holder = holder_in(line);
    if (!holder.empty() && std::ranges::count(notice.holders, holder) == 0)
      notice.holders.push_back(std::move(holder));
    if (notice.terms.empty()) notice.terms = terms_in(line);
  }
  return notice;
}

}  // namespace assay::extract
