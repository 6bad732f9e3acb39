#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace assay {

// Character classes are ASCII only, so that no result depends on the locale.
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_letter(char c) { return is_upper(c) || is_lower(c); }
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// The parsers ask these of every character or token, and each further branch is often mispredicted.

inline constexpr auto kWordChars = [] {
  std::array<bool, 256> table{};
  for (char c = '0'; c <= 'z'; ++c) table[c] = is_letter(c) || is_digit(c) || c == '_';
  return table;
}();
constexpr bool is_word_char(char c) { return kWordChars[static_cast<unsigned char>(c)]; }

/// The length and the first byte as one number, in which most texts differ.
[[gnu::always_inline]] constexpr size_t outline_of(std::string_view text) {
  return text.size() << 8 | (text.empty() ? 0U : static_cast<unsigned char>(text[0]));
}

[[gnu::always_inline]] constexpr bool is_same(std::string_view text, std::string_view other) {
  return outline_of(text) == outline_of(other) &&
         (other.size() <= 1 ||
          std::char_traits<char>::compare(text.data(), other.data(), other.size()) == 0);
}

[[gnu::always_inline]] constexpr bool is_one_of(std::string_view text,
                                                std::initializer_list<std::string_view> choices) {
#pragma GCC unroll 6
  for (const std::string_view choice : choices) {
    if (is_same(text, choice)) return true;
  }
  return false;
}

/// As std::string_view::find, which stops at each byte that equals the part's first.
size_t find_text(std::string_view text, std::string_view part);

inline bool contains(std::string_view text, std::string_view part) {
  if (part.size() == 1) return text.find(part[0]) != std::string_view::npos;
  return text.size() >= part.size() && find_text(text, part) != std::string_view::npos;
}

/// How many bytes the two share at their start, and at their end.
size_t common_prefix(std::string_view a, std::string_view b);
size_t common_suffix(std::string_view a, std::string_view b);

bool is_ascii(std::string_view text);
std::string_view trim(std::string_view text);
std::string_view without_bom(std::string_view text);
std::string to_lower(std::string_view text);
std::string to_upper(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
/// Keeps empty parts.
std::vector<std::string_view> split(std::string_view text, char separator);
/// Without the LF or CRLF; a final newline starts no line.
std::vector<std::string_view> split_lines(std::string_view text);
/// Removes the first part, and returns it without its separator.
std::string_view take_until(std::string_view& text, char separator);
inline std::string_view take_line(std::string_view& text) { return take_until(text, '\n'); }
std::string join(const std::vector<std::string>& parts, std::string_view separator);
size_t count_newlines(std::string_view text);
/// Counts as git does: a last line needs no newline.
int count_lines(std::string_view text);

bool is_identifier(std::string_view text);
/// A C++ name without its scopes: "a::B<c::D>" gives "B<c::D>".
std::string_view last_name_part(std::string_view name);
/// UPPER_CASE with at least one letter, as macros are written.
bool is_macro_case(std::string_view name);
/// "HTTPServer_v2" gives "http", "server", "v2".
std::vector<std::string> name_words(std::string_view name);

/// Replaces each byte sequence that is not UTF-8 with U+FFFD.
std::string to_valid_utf8(std::string_view text);
/// On one line, and cut with an ellipsis after `most` characters.
std::string abbreviate(std::string_view text, size_t most);
/// ["a","b"], for columns that hold a JSON array.
std::string json_array(const std::vector<std::string>& items);
std::string json_string(std::string_view text);

uint64_t hash64(std::string_view bytes, uint64_t seed = 0);
/// Sixteen hex digits of hash64.
std::string hex_digest(std::string_view bytes);

}  // namespace assay
