#include "support/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <iterator>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <utf8.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

namespace assay {
namespace {

constexpr size_t kUsualParts = 8;
constexpr std::array<size_t, 2> kComparedBlocks = {512, 32};

/// Sixteen bytes, which one instruction compares.
using Block [[gnu::vector_size(16)]] = char;

Block block_at(const char* bytes) {
  Block block;
  std::memcpy(&block, bytes, sizeof block);
  return block;
}

std::string dump(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

size_t find_text(std::string_view text, std::string_view part) {
  constexpr size_t kLongestPart = 32;  // For longer ones memmem's tables pay, and keep it linear.
  if (part.size() < 2 || part.size() > text.size()) return text.find(part);
  if (part.size() > kLongestPart) {
    const void* found = memmem(text.data(), text.size(), part.data(), part.size());
    return found != nullptr ? static_cast<const char*>(found) - text.data()
                            : std::string_view::npos;
  }
  const size_t starts = text.size() - part.size() + 1;
  for (size_t first = 0; first < starts; first += sizeof(Block)) {
    if (starts >= sizeof(Block)) {
      first = std::min(first, starts - sizeof(Block));
      const auto fits = std::bit_cast<std::array<uint64_t, 2>>(
          (block_at(&text[first]) == part.front()) &
          (block_at(&text[first + part.size() - 1]) == part.back()));
      if ((fits[0] | fits[1]) == 0) continue;
    }
    for (size_t at = first; at < std::min(starts, first + sizeof(Block)); ++at) {
      if (is_same({&text[at], part.size()}, part)) return at;
    }
  }
  return std::string_view::npos;
}

size_t common_prefix(std::string_view a, std::string_view b) {
  const size_t most = std::min(a.size(), b.size());
  size_t size = 0;
  for (const size_t block : kComparedBlocks) {
    while (size + block <= most && std::memcmp(&a[size], &b[size], block) == 0) size += block;
  }
  while (size < most && a[size] == b[size]) ++size;
  return size;
}

size_t common_suffix(std::string_view a, std::string_view b) {
  const size_t most = std::min(a.size(), b.size());
  size_t size = 0;
  for (const size_t block : kComparedBlocks) {
    while (size + block <= most &&
           std::memcmp(&a[a.size() - size - block], &b[b.size() - size - block], block) == 0)
      size += block;
  }
  while (size < most && a[a.size() - size - 1] == b[b.size() - size - 1]) ++size;
  return size;
}

bool is_ascii(std::string_view text) {
  uint64_t bits = 0;
  for (uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    bits |= word;
  }
  for (const char c : text) bits |= static_cast<unsigned char>(c);
  return (bits & 0x8080'8080'8080'8080) == 0;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view without_bom(std::string_view text) {
  constexpr std::string_view kBom = "\xEF\xBB\xBF";
  return text.starts_with(kBom) ? text.substr(kBom.size()) : text;
}

std::string to_lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (is_upper(c)) c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::string to_upper(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (is_lower(c)) c = static_cast<char>(c - 'a' + 'A');
  }
  return result;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (size_t at = 0; !from.empty() && (at = text.find(from)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  parts.reserve(kUsualParts);
  for (size_t at = 0; (at = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  for (std::string_view& line : lines) {
    if (line.ends_with('\r')) line.remove_suffix(1);
  }
  return lines;
}

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

size_t count_newlines(std::string_view text) {
  // Blocks of a fixed size are what the compiler turns into vector instructions.
  constexpr size_t kBlock = 128;
  size_t count = 0;
  for (; text.size() >= kBlock; text.remove_prefix(kBlock)) {
    uint8_t in_block = 0;
    for (size_t at = 0; at < kBlock; ++at) in_block += text[at] == '\n' ? 1 : 0;
    count += in_block;
  }
  return count + std::ranges::count(text, '\n');
}

int count_lines(std::string_view text) {
  const int unterminated = !text.empty() && text.back() != '\n' ? 1 : 0;
  return static_cast<int>(count_newlines(text)) + unterminated;
}

bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) &&
         std::ranges::all_of(text, [](char c) { return is_word_char(c); });
}

std::string_view last_name_part(std::string_view name) {
  return name.substr(name.substr(0, name.find('<')).rfind(':') + 1);
}

bool is_macro_case(std::string_view name) {
  return std::ranges::none_of(name, is_lower) && std::ranges::any_of(name, is_upper) &&
         is_identifier(name);
}

std::vector<std::string> name_words(std::string_view name) {
  std::vector<std::string> words;
  words.reserve(kUsualParts);
  size_t start = 0;
  for (size_t i = 0; i <= name.size(); ++i) {
    const bool separator = i == name.size() || !(is_letter(name[i]) || is_digit(name[i]));
    const bool hump = !separator && i > start && is_upper(name[i]) &&
                      (is_lower(name[i - 1]) || (i + 1 < name.size() && is_lower(name[i + 1])));
    if (!separator && !hump) continue;
    if (i > start) words.push_back(to_lower(name.substr(start, i - start)));
    start = separator ? i + 1 : i;
  }
  return words;
}

std::string to_valid_utf8(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  std::string result;
  result.reserve(text.size());
  // The library throws on a sequence cut off by the end, so the text gets a plain last byte.
  const std::string padded = std::string(text) + ' ';
  utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(result));
  result.pop_back();
  return result;
}

std::string abbreviate(std::string_view text, size_t most) {
  std::string result;
  size_t characters = 0;
  for (const char c : trim(text)) {
    if (is_space(c) && result.back() == ' ') continue;
    const bool continues_character = (static_cast<unsigned char>(c) & 0xC0) == 0x80;
    if (!continues_character && characters++ == most) return result + "…";
    result += is_space(c) ? ' ' : c;
  }
  return result;
}

std::string json_string(std::string_view text) {
  // The library's serialiser takes long to set up, and most names need no escape.
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (!std::ranges::all_of(text, is_plain)) return dump(text);
  std::string quoted(text.size() + 2, '"');
  text.copy(&quoted[1], text.size());
  return quoted;
}

std::string json_array(const std::vector<std::string>& items) {
  std::string json = "[";
  for (const std::string& item : items)
    json.append(json.size() > 1 ? "," : "") += json_string(item);
  return json + ']';
}

uint64_t hash64(std::string_view bytes, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string hex_digest(std::string_view bytes) { return fmt::format("{:016x}", hash64(bytes)); }

}  // namespace assay
