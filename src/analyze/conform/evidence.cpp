#include "analyze/conform/evidence.h"

#include <charconv>
#include <cmath>
#include <cstdint>

#include <fmt/format.h>

#include "support/text.h"

namespace assay::analyze::conform {

Claim& Evidence::claim(const Quote& quote, std::string_view kind, std::string_view subject,
                       std::string_view value) {
  Claim& added = claims.emplace_back();
  added.quote = quote;
  added.kind = kind;
  added.subject = subject;
  added.value = value;
  return added;
}

Fact& Evidence::fact(const Site& site, std::string_view kind, std::string_view subject,
                     std::string_view value) {
  Fact& added = facts.emplace_back();
  added.site = site;
  added.kind = kind;
  added.subject = subject;
  added.value = value;
  return added;
}

void Evidence::unread(const std::string& path, int line, std::string_view layer,
                      std::string_view reason) {
  fact({path, line, "", std::string(layer)}, "unread", "", reason);
}

std::optional<double> parse_number(std::string_view text) {
  const std::string digits = to_lower(replace_all(text, "'", ""));
  const char* first = digits.data() + (digits.starts_with('+') ? 1 : 0);
  const char* last = digits.data() + digits.size();
  double number = 0;
  std::from_chars_result result{};
  if (digits.starts_with("0x")) {
    uint64_t bits = 0;
    result = std::from_chars(first + 2, last, bits, 16);
    number = static_cast<double>(bits);
  } else {
    result = std::from_chars(first, last, number);
  }
  const std::string_view suffix(result.ptr, last);
  if (result.ec != std::errc() || !std::isfinite(number) ||
      suffix.find_first_not_of("ulf") != std::string_view::npos) {
    return std::nullopt;
  }
  return number;
}

std::string format_number(double number) { return fmt::format("{:.15g}", number); }

std::string canonical_literal(std::string_view text) {
  std::string bare = to_lower(text);
  std::erase_if(bare, [](char c) { return is_space(c) || c == '"' || c == '\'' || c == '`'; });
  if (const auto number = parse_number(bare)) return format_number(*number);
  if (bare.size() < 2 || !contains("[{(", bare.substr(0, 1))) return bare;
  std::vector<std::string> items;
  for (const std::string_view item :
       split(std::string_view(bare).substr(1, bare.size() - 2), ',')) {
    const auto number = parse_number(item);
    items.push_back(number ? format_number(*number) : std::string(item));
  }
  return "[" + join(items, ",") + "]";
}

std::string name_key(std::string_view name) {
  std::string key = to_lower(name);
  std::erase(key, '_');
  return key;
}

}  // namespace assay::analyze::conform
