#include "extract/provenance/legal_notices.h"

#include <algorithm>
#include <array>

#include <re2/re2.h>

#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kNoticeBytes = 6000;
constexpr size_t kWordsOfTerms = 3;
constexpr ptrdiff_t kTitleBytes = 400;

/// The first word of the name in "copyright (c) 2019-present by name", or "".
std::string holder_in(std::string_view line) {
  static const RE2 claim(R"(^[^a-z]*(spdx-file)?copyright(text)?\b(.*(\d|\(c\))| owned by))",
                         RE2::Latin1);
  if (!contains(line, "copyright") || !RE2::PartialMatch(line, claim)) return {};
  const std::vector<std::string> words = name_words(line.substr(line.find("copyright")));
  const auto name = std::find_if(words.begin() + 1, words.end(), [](std::string_view word) {
    return word.size() > 1 && !is_digit(word[0]) &&
           !is_one_of(word, {"copyright", "owned", "by", "the", "present"});
  });
  return name != words.end() ? *name : "";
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
  // "The License" refers to one that is named elsewhere, or was meant to be.
  if (contains(line, "under the license")) return {};
  words.resize(std::min(words.size(), kWordsOfTerms));
  return join(words, " ");
}

bool points_at_root(std::string_view notice) {
  static const RE2 pointer(
      R"((?s)\b(licen[cs]e|copying)\b.{0,40}\b(root|top[- ]level)\b|\bin\W+the\W+licen[cs]e\W+file)",
      RE2::Latin1);
  return RE2::PartialMatch(notice, pointer);
}

}  // namespace

std::vector<LegalNotice> read_legal_notices(std::string_view text) {
  const std::string head = to_lower(text.substr(0, kNoticeBytes));
  std::vector<LegalNotice> notices(1);
  const char* start = head.data();
  for (const std::string_view line : split_lines(head)) {
    std::string holder = holder_in(line);
    std::string terms = terms_in(line);
    // An SPDX line or a title may state the terms before their holder is named.
    const LegalNotice& last = notices.back();
    const bool is_next = holder.empty()
                             ? contains(line, "spdx-license") && terms != last.terms
                             : !last.holders.empty() || line.data() - start > kTitleBytes;
    if (is_next && !last.terms.empty()) {
      notices.back().points_at_root = points_at_root({start, line.data()});
      notices.emplace_back();
      start = line.data();
    }
    LegalNotice& notice = notices.back();
    if (!holder.empty() && std::ranges::count(notice.holders, holder) == 0)
      notice.holders.push_back(std::move(holder));
    if (notice.terms.empty()) notice.terms = std::move(terms);
  }
  notices.back().points_at_root = points_at_root({start, head.data() + head.size()});
  if (notices.back().holders.empty() && notices.back().terms.empty()) notices.pop_back();
  return notices;
}

}  // namespace assay::extract
