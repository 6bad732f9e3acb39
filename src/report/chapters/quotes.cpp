#include "report/chapters/quotes.h"

#include <algorithm>
#include <vector>

#include <re2/re2.h>

#include "support/text.h"

namespace assay::report {
namespace {

constexpr size_t kQuoteCharacters = 260;
constexpr size_t kEnoughQuoteBytes = 70;
constexpr size_t kLeastQuoteBytes = 16;
constexpr size_t kOpeningLines = 80;
constexpr size_t kOpeningBytes = 20'000;
constexpr size_t kListingLines = 14;
constexpr size_t kListingColumns = 140;

using SourceLines = std::vector<std::string_view>;

/// Enough sentences to say something, and no part of one unless the first is too long.
std::string first_sentences(const std::string& text) {
  static const RE2 abbreviation(R"((?i)\b(e\.g|i\.e|vs|cf|al|\d)$)");
  size_t end = 0;
  for (size_t stop = text.find(". "); stop < kQuoteCharacters && end < kEnoughQuoteBytes;
       stop = text.find(". ", stop + 1)) {
    if (!RE2::PartialMatch(text.substr(0, stop), abbreviation)) end = stop + 1;
  }
  const bool is_cut = end >= kEnoughQuoteBytes || (end > 0 && text.size() > kQuoteCharacters);
  return is_cut ? text.substr(0, end) : abbreviate(text, kQuoteCharacters);
}

/// The first paragraph that explains something, and has what is wanted.
std::string first_paragraph(const std::vector<std::string>& lines, size_t least_bytes,
                            const std::string& wanted = "") {
  static const RE2 aside(
      R"(^(TODO|FIXME|NOLINT|NOTE\b|clang-format|namespace\b|[\\@#]|Welcome to .{0,40}$)|[;{}]$|)"
      R"(^(Attention|Warning|Update|News):|)"
      R"((?i:copyright|licen[cs]ed?\b|SPDX|all rights|warrant))");
  static const RE2 spaces(R"(\s+)");
  const RE2 is_wanted(wanted);
  for (size_t at = 0; at < lines.size(); ++at) {
    std::string text;
    for (; at < lines.size() && !lines[at].empty(); ++at) text += lines[at] + " ";
    RE2::GlobalReplace(&text, spaces, " ");
    text = to_valid_utf8(trim(text));
    // Chinese has no spaces, and three bytes to a character.
    const auto wide = std::ranges::count_if(text, [](char c) { return (c & 0x80) != 0; });
    if (text.size() < least_bytes || std::ranges::count(text, ' ') + wide / 6 < 2) continue;
    text = first_sentences(text);
    if (!RE2::PartialMatch(text, aside) && RE2::PartialMatch(text, is_wanted)) return text;
  }
  return {};
}

std::string comment_between(const SourceLines& lines, size_t first, size_t end,
                            const std::string& wanted = "") {
  static const RE2 marks(
      R"(^\s*(//[/!]*|/\*[*!]*|\*+/?)|\*+/\s*$|[-=*/~]{4,}|[\\@](class|struct|file)\s+\S+|`|)"
      R"([\\@](brief|details|[abcp]|ref)\b:?|[\\@](t?param|returns?|sa|see|ingroup)\b.*|[\\@]f\$)");
  // Doxygen's way to keep a plural's name a link, as in "Net%s".
  static const RE2 plural(R"((\pL)%s\b)");
  std::vector<std::string> texts;
  for (size_t at = first; at < end; ++at) {
    std::string text(lines[at]);
    RE2::GlobalReplace(&text, marks, "");
    RE2::GlobalReplace(&text, plural, R"(\1s)");
    texts.emplace_back(trim(text));
  }
  return first_paragraph(texts, kLeastQuoteBytes, wanted);
}

std::string without_markup(std::string_view line) {
  static const RE2 no_prose(
      R"(^\s*(#|\||>|[-*+] |\d+\. |\.\. |:\w+:|[-=~*]{3,}|\[[^\]]*\]:|<h\d))");
  static const RE2 hidden(
      R"(!\[[^\]]*\](\([^)]*\)|\[[^\]]*\])|</?[a-zA-Z!][^>]*>|\*+|:\w+:`|`|&\w+;)");
  static const RE2 link(R"(\[([^\]]*)\](\([^)]*\)|\[[^\]]*\]))");
  static const RE2 no_words(R"(^[^\pL]*$|https?://| \| |="|^<)");
  std::string text(line);
  if (RE2::PartialMatch(text, no_prose)) return {};
  RE2::GlobalReplace(&text, hidden, "");
  std::string unlinked = text;
  RE2::GlobalReplace(&unlinked, link, "");
  RE2::GlobalReplace(&text, link, R"(\1)");
  return RE2::PartialMatch(unlinked, no_words) ? "" : std::string(trim(text));
}

/// A line that stands alone above a list says what the list is of.
bool is_label_of_list(const SourceLines& lines, size_t at) {
  static const RE2 label(R"(^\pL.*[^.\s]\s*$)");
  static const RE2 item(R"(^-+ ?\pL)");
  return (at == 0 || trim(lines[at - 1]).empty()) && at + 1 < lines.size() &&
         RE2::PartialMatch(lines[at], label) && RE2::PartialMatch(lines[at + 1], item);
}

}  // namespace

std::string opening_prose(std::string_view document) {
  static const RE2 underline(R"(^(={3,}|-{3,}|~{3,})\s*$)");
  static const RE2 wrapped_link(R"(\[([^\]\n]*?)\r?\n([^\]\n]*)\])");
  std::string opening(without_bom(document).substr(0, kOpeningBytes));
  RE2::GlobalReplace(&opening, wrapped_link, R"([\1 \2])");
  const SourceLines lines = split_lines(opening);
  std::vector<std::string> texts;
  bool is_fenced = false;
  bool is_in_comment = false;
  bool is_in_item = false;
  int headings = 0;
  int lists = 0;
  for (size_t at = 0; at < std::min(lines.size(), kOpeningLines); ++at) {
    const std::string_view line = trim(lines[at]);
    const bool is_fence = line.starts_with("```");
    const bool is_heading =
        !is_fenced && (line.starts_with('#') || (!line.empty() && at + 1 < lines.size() &&
                                                 RE2::PartialMatch(lines[at + 1], underline)));
    // Further down, a document has turned from what the thing is to how it is built or used.
    if (is_heading && ++headings > 3) break;
    is_fenced = is_fenced != is_fence;
    is_in_comment = is_in_comment || line.starts_with("<!--");
    is_in_item = !line.empty() && (is_in_item || line.starts_with("- ") || line.starts_with("* "));
    const bool heads_list = is_label_of_list(lines, at);
    if (heads_list && ++lists > 1) break;
    const bool is_prose = !heads_list && !is_fence && !is_fenced && !is_in_comment && !is_heading &&
                          !is_in_item && !lines[at].starts_with("    ");
    texts.push_back(is_prose ? without_markup(line) : "");
    is_in_comment = is_in_comment && !contains(line, "-->");
  }
  // News and notes often stand before the sentence that says what the thing is.
  const std::string definition = first_paragraph(texts, 2 * kLeastQuoteBytes,
                                                 R"(^.{0,80}(\b(is|are) (an?|the)\b|是一).*[^:]$)");
  return definition.empty() ? first_paragraph(texts, 2 * kLeastQuoteBytes, "^[^a-z].*[^:]$")
                            : definition;
}

std::string comment_above(std::string_view source, int line) {
  const SourceLines lines = split_lines(without_bom(source));
  if (line < 2 || line > std::ssize(lines)) return {};
  const auto end = static_cast<size_t>(line - 1);
  size_t first = end;
  if (trim(lines[end - 1]).ends_with("*/")) {
    for (--first; first > 0 && !contains(lines[first], "/*");) --first;
    if (!trim(lines[first]).starts_with("/*")) return {};
  } else {
    while (first > 0 && trim(lines[first - 1]).starts_with("//")) --first;
  }
  return comment_between(lines, first, end);
}

std::string comment_about(std::string_view source, int line, std::string_view name) {
  const SourceLines lines = split_lines(without_bom(source));
  if (line < 1 || line > std::ssize(lines)) return {};
  auto first = static_cast<size_t>(line - 1);
  size_t end = first;
  if (trim(lines[first]).starts_with("//")) {
    while (end < lines.size() && trim(lines[end]).starts_with("//")) ++end;
    while (first > 0 && trim(lines[first - 1]).starts_with("//")) --first;
  } else if (trim(lines[first]).starts_with("/*")) {
    while (end < lines.size() && !contains(lines[end++], "*/")) continue;
  }
  return comment_between(
      lines, first, end,
      R"((?i)^((an?|the|class|this is the) ){0,2})" + RE2::QuoteMeta(name) + ":? ");
}

std::string docstring_below(std::string_view source, int line) {
  static const RE2 opening(R"(^\s*[rRu]?("""|''')(.*))");
  const SourceLines lines = split_lines(without_bom(source));
  auto first = static_cast<size_t>(std::max(line, 0));
  while (first < lines.size() && (trim(lines[first]).empty() || lines[first].starts_with('#')))
    ++first;
  std::string marks;
  std::string text;
  if (first >= lines.size() || !RE2::PartialMatch(lines[first], opening, &marks, &text)) return {};
  std::vector<std::string> texts;
  for (size_t next = first + 1;; text = lines[next++]) {
    const size_t close = text.find(marks);
    texts.push_back(without_markup(text.substr(0, close)));
    // Past the summary come the parameters.
    const bool is_past_summary = trim(text).empty() && texts.size() > 1;
    if (close != std::string::npos || next >= lines.size() || is_past_summary) break;
  }
  return first_paragraph(texts, kLeastQuoteBytes);
}

std::string listing_at(std::string_view source, int first, int last) {
  const SourceLines lines = split_lines(without_bom(source));
  std::vector<std::string> kept;
  int64_t open = 0;
  for (int number = std::max(first, 1); number <= std::ssize(lines); ++number) {
    if (kept.size() == kListingLines) return join(kept, "\n") + "\n…";
    const std::string line = to_valid_utf8(lines[static_cast<size_t>(number - 1)]);
    kept.push_back(line.size() > kListingColumns ? abbreviate(line, kListingColumns)
                                                 : replace_all(line, "\t", "  "));
    for (const char c : line) open += (c == '(' || c == '{') - (c == ')' || c == '}');
    const bool is_chained =
        number < std::ssize(lines) && trim(lines[static_cast<size_t>(number)]).starts_with('.');
    if (last > 0 ? number >= last : open <= 0 && !is_chained) break;
  }
  return join(kept, "\n");
}

}  // namespace assay::report
