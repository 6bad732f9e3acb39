#include "report/escape.h"

#include <clocale>
#include <cmath>
#include <cwchar>

#include <fmt/format.h>
#include <re2/re2.h>
#include <utf8.h>

#include "report/language.h"
#include "support/text.h"

namespace assay::report {
namespace {

void for_each_character(std::string_view text, const auto& visit) {
  const std::string valid = to_valid_utf8(text);
  for (auto next = valid.begin(); next != valid.end();) {
    const auto start = next;
    const char32_t code = utf8::unchecked::next(next);
    visit(code, std::string_view(start, next));
  }
}

/// Most text is, and a long table need not be decoded.
bool is_printable_ascii(std::string_view text) {
  for (const char c : text) {
    if (c < ' ' || c > '~') return false;
  }
  return true;
}

size_t width_of(char32_t code) {
  if (code < 0x80) return 1;
  static const locale_t utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t previous = uselocale(utf8_locale);
  const int width = wcwidth(static_cast<wchar_t>(code));
  uselocale(previous);
  return width < 0 ? 1 : width;
}

/// Chinese breaks beside any wide character, but not before a closing mark or after an opening one.
std::vector<std::string> unbreakable_pieces(std::string_view word) {
  if (is_english()) return {std::string(word)};
  constexpr std::u32string_view kOpening = U"（“([";
  constexpr std::u32string_view kClosing = U"，。、；：？！）”)],.;:";
  std::vector<std::string> pieces;
  char32_t last = 0;
  for_each_character(word, [&](char32_t code, std::string_view bytes) {
    const bool breaks = (width_of(last) == 2 || width_of(code) == 2) && width_of(code) != 0 &&
                        kOpening.find(last) == std::u32string_view::npos &&
                        kClosing.find(code) == std::u32string_view::npos;
    if (pieces.empty() || breaks) pieces.emplace_back();
    pieces.back() += bytes;
    last = code;
  });
  return pieces;
}

std::string with_backslashes(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '<') {
      result += "&lt;";
      continue;
    }
    if (contains("\\`*_[]>|#~&$@", {&c, 1})) result += '\\';
    result += c;
  }
  return result;
}

}  // namespace

std::string for_terminal(std::string_view text) {
  if (is_printable_ascii(text)) return std::string(text);
  std::string result;
  for_each_character(text, [&](char32_t code, std::string_view bytes) {
    const bool reorders = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    if (code == '\t' || code == '\n') {
      result += ' ';
    } else if (code < 0x20 || (code >= 0x7F && code < 0xA0)) {
      result += fmt::format("\\x{:02x}", static_cast<unsigned>(code));
    } else if (reorders) {
      result += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
    } else {
      result += bytes;
    }
  });
  return result;
}

std::string for_markdown(std::string_view text) {
  // A forge finds mentions and links after it has dropped the backslashes, or keeps those in the
  // link. It leaves only code alone.
  static const RE2 live(R"((?i:https?://|ftp://|\bwww\.)[^\s<>"`]*[^\s<>"`.,;:!?')]|)"
                        R"(\B@[\w./@-]*\w)");
  const std::string safe = for_terminal(text);
  std::string result;
  size_t done = 0;
  for (re2::StringPiece found; live.Match(safe, done, safe.size(), RE2::UNANCHORED, &found, 1);) {
    const auto start = static_cast<size_t>(found.data() - safe.data());
    result += with_backslashes(std::string_view(safe).substr(done, start - done));
    // Backticks that touch would make one fence.
    if (result.ends_with('`')) result += ' ';
    result += as_markdown_code({found.data(), found.size()});
    done = start + found.size();
  }
  return result + with_backslashes(std::string_view(safe).substr(done));
}

std::string as_markdown_code(std::string_view text) {
  // A backslash before a pipe would undo the pipe's escape, and end the table cell.
  const std::string code = replace_all(replace_all(for_terminal(text), "\\|", "\\ |"), "|", "\\|");
  if (trim(code).empty()) return "";
  std::string fence = "`";
  while (contains(code, fence)) fence += '`';
  return fence.size() == 1 ? fence + code + fence : fmt::format("{0} {1} {0}", fence, code);
}

std::string as_csv_field(std::string_view text) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) lines.push_back(for_terminal(line));
  std::string field = join(lines, "\n");
  if (!trim(field).empty() && contains("=+-@", trim(field).substr(0, 1))) field.insert(0, "'");
  if (field.find_first_of(",;\"\n") == std::string::npos) return field;
  return '"' + replace_all(field, "\"", "\"\"") + '"';
}

std::string percent_encoded(std::string_view text, std::string_view kept) {
  std::string encoded;
  for (const char c : text) {
    const bool is_plain = is_word_char(c) || contains(".-~", {&c, 1}) || contains(kept, {&c, 1});
    encoded += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return encoded;
}

size_t display_width(std::string_view text) {
  if (is_printable_ascii(text)) return text.size();
  size_t width = 0;
  for_each_character(text, [&](char32_t code, std::string_view) { width += width_of(code); });
  return width;
}

std::string fit_width(std::string_view text, size_t width) {
  if (display_width(text) <= width) return std::string(text);
  std::string result;
  size_t used = 0;
  for_each_character(text, [&](char32_t code, std::string_view bytes) {
    if ((used += width_of(code)) < width) result += bytes;
  });
  return result + "…";
}

std::vector<std::string> wrap_to_width(std::string_view text, size_t width) {
  std::vector<std::string> lines;
  size_t used = 0;
  for (const std::string_view word : split(text, ' ')) {
    if (word.empty()) continue;
    std::string_view gap = " ";
    for (const std::string& piece : unbreakable_pieces(word)) {
      used += gap.size() + display_width(piece);
      if (lines.empty() || used > width) {
        lines.push_back(piece);
        used = display_width(piece);
      } else {
        lines.back().append(gap).append(piece);
      }
      gap = "";
    }
  }
  return lines;
}

std::string pad_to_width(std::string_view text, size_t width) {
  return std::string(text).append(width - std::min(width, display_width(text)), ' ');
}

std::string with_commas(double number) {
  std::string digits = std::to_string(std::llround(std::abs(number)));
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return number <= -0.5 ? "-" + digits : digits;
}

std::string as_percent(double share) {
  const double percent = share * 100;
  return percent >= 10 ? fmt::format("{:.0f}%", percent) : fmt::format("{:.2g}%", percent);
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace assay::report
