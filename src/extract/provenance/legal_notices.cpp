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
  if (contains(line, "public domain")) return "public domain";
  // "The License" refers to one that is named elsewhere, or was meant to be.
  if (contains(line, "under the license")) return {};
  words.resize(std::min(words.size(), kWordsOfTerms));
  return join(words, " ");
}

std::string first_name_in(std::string_view text) {
  const std::vector<std::string> words = name_words(text);
  const auto name = std::ranges::find_if(words, [](std::string_view word) {
    return word.size() > 1 && !is_digit(word[0]) &&
           !is_one_of(word, {"copyright", "copyrighttext", "contributors", "to", "owned", "by",
                             "the", "present", "all", "rights", "reserved"});
  });
  return name != words.end() ? *name : "";
}

/// The first word of the name in "copyright (c) 2019-present by name", or "". A claim that gives
/// only years has its name on the line below or above.
std::string holder_at(const std::vector<std::string_view>& lines, size_t at) {
  static const RE2 claim(
      R"(^[^a-z]*(\(c\) *|portions )?(spdx-file)?copyright(text)?\b)"
      R"((.*(\d|\(c\)|\b(inc|llc|ltd)\b)| owned by| the \w+ authors| contributors to))",
      RE2::Latin1);
  const std::string_view line = lines[at];
  // The modules that come with CMake name their holder by an address alone.
  if (contains(line, "cmake.org/licensing")) return "kitware";
  if (!contains(line, "copyright") || !RE2::PartialMatch(line, claim)) return {};
  std::string name = first_name_in(line.substr(line.find("copyright")));
  for (const size_t beside : {at + 1, at - 1}) {
    if (name.empty() && beside < lines.size() && terms_in(lines[beside]).empty())
      name = first_name_in(lines[beside]);
  }
  return name;
}

bool names_project(std::string_view claim) {
  static const RE2 project(R"(\bthe \S+ (project )?authors\b|\bcontributors to the\b)",
                           RE2::Latin1);
  return RE2::PartialMatch(claim, project);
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
  const std::vector<std::string_view> lines = split_lines(head);
  for (size_t at = 0; at < lines.size(); ++at) {
    const std::string_view line = lines[at];
    std::string holder = holder_at(lines, at);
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
    if (!holder.empty() && notice.holders.empty()) notice.is_of_project = names_project(line);
    if (!holder.empty() && std::ranges::count(notice.holders, holder) == 0)
      notice.holders.push_back(std::move(holder));
    if (notice.terms.empty()) notice.terms = std::move(terms);
  }
  notices.back().points_at_root = points_at_root({start, head.data() + head.size()});
  if (notices.back().holders.empty() && notices.back().terms.empty()) notices.pop_back();
  return notices;
}

std::vector<LegalNotice> read_script_notices(std::string_view script) {
  std::string opening;
  bool is_in_bracket = false;
  for (const std::string_view raw : split_lines(script.substr(0, kNoticeBytes))) {
    const std::string_view line = trim(raw);
    if (!is_in_bracket && !line.empty() && !line.starts_with('#')) break;
    is_in_bracket =
        (is_in_bracket || line.starts_with("#[")) && !line.ends_with("]]") && !line.ends_with("=]");
    if (line.starts_with('#') && !is_in_bracket) opening.append(line).push_back('\n');
  }
  return read_legal_notices(opening);
}

}  // namespace assay::extract
