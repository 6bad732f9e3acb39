#include "store/text_search.h"

#include <algorithm>
#include <optional>

#include <sqlite3.h>

#include "store/memory_meter.h"
#include "store/sandbox.h"
#include "support/text.h"

namespace assay::store {
namespace {

/// A smaller search is as cheap as the steps around it.
constexpr int64_t kFreeComparisons = int64_t{1} << 20;
/// As many as the allocated bytes that a sandbox counts as a step.
constexpr int64_t kComparisonsPerStep = 16;

struct Search {
  std::string_view text;
  std::string_view pattern;
};

std::string_view chars_of(sqlite3_value* value) {
  const auto* chars = reinterpret_cast<const char*>(sqlite3_value_text(value));
  return chars == nullptr ? "" : std::string_view(chars, sqlite3_value_bytes(value));
}

/// Nothing if the function's result is NULL or an error.
std::optional<Search> begin_search(sqlite3_context* context, sqlite3_value* text,
                                   sqlite3_value* pattern) {
  if (sqlite3_value_type(text) == SQLITE_NULL || sqlite3_value_type(pattern) == SQLITE_NULL)
    return std::nullopt;
  const Search search{chars_of(text), chars_of(pattern)};
  if (!afford_search(context, search.text.size(), search.pattern.size())) return std::nullopt;
  return search;
}

bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

void give_text(sqlite3_context* context, std::string_view text) {
  sqlite3_result_text64(context, text.empty() ? "" : text.data(), text.size(), SQLITE_TRANSIENT,
                        SQLITE_UTF8);
}

void metered_instr(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
  const bool counts_bytes = sqlite3_value_type(arguments[0]) == SQLITE_BLOB &&
                            sqlite3_value_type(arguments[1]) == SQLITE_BLOB;
  const auto search = begin_search(context, arguments[0], arguments[1]);
  if (!search) return;
  const size_t at = search->text.find(search->pattern);
  if (at == std::string_view::npos) {
    sqlite3_result_int(context, 0);
    return;
  }
  const std::string_view before = search->text.substr(0, at);
  sqlite3_result_int64(
      context,
      1 + (counts_bytes ? std::ssize(before) : std::ranges::count_if(before, starts_character)));
}

void metered_replace(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
  const auto search = begin_search(context, arguments[0], arguments[1]);
  if (!search) return;
  const auto [text, from] = *search;
  if (from.empty()) {
    sqlite3_result_value(context, arguments[0]);
    return;
  }
  if (sqlite3_value_type(arguments[2]) == SQLITE_NULL) return;
  const std::string_view to = chars_of(arguments[2]);
  size_t size = text.size();
  for (size_t at = 0; (at = text.find(from, at)) != std::string_view::npos; at += from.size())
    size = size - from.size() + to.size();
  const int limit = sqlite3_limit(sqlite3_context_db_handle(context), SQLITE_LIMIT_LENGTH, -1);
  if (size > static_cast<size_t>(limit)) {
    sqlite3_result_error_toobig(context);
  } else {
    give_text(context, replace_all(text, from, to));
  }
}

template <bool FromLeft, bool FromRight>
void metered_trim(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
  const auto search = begin_search(context, arguments[0], arguments[1]);
  if (!search) return;
  std::string_view text = search->text;
  while (FromLeft && !text.empty()) {
    const size_t size = std::find_if(text.begin() + 1, text.end(), starts_character) - text.begin();
    if (!contains(search->pattern, text.substr(0, size))) break;
    text.remove_prefix(size);
  }
  while (FromRight && !text.empty()) {
    size_t start = text.size() - 1;
    while (start > 0 && !starts_character(text[start])) --start;
    if (!contains(search->pattern, text.substr(start))) break;
    text = text.substr(0, start);
  }
  give_text(context, text);
}

template <bool IsGlob>
void metered_match(sqlite3_context* context, int count, sqlite3_value** arguments) {
  const auto search = begin_search(context, arguments[1], arguments[0]);
  if (!search || (count == 3 && sqlite3_value_type(arguments[2]) == SQLITE_NULL)) return;
  const std::string_view escape = count == 3 ? chars_of(arguments[2]) : "";
  // Matching recurses at each wildcard, so SQLite bounds the pattern.
  const int longest =
      sqlite3_limit(sqlite3_context_db_handle(context), SQLITE_LIMIT_LIKE_PATTERN_LENGTH, -1);
  if (std::ssize(search->pattern) > longest) {
    sqlite3_result_error_toobig(context);
  } else if (count == 3 && escape.size() != 1) {
    sqlite3_result_error(context, "ESCAPE takes one ASCII character", -1);
  } else {
    const auto* pattern = reinterpret_cast<const char*>(sqlite3_value_text(arguments[0]));
    const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(arguments[1]));
    const int differs = IsGlob ? sqlite3_strglob(pattern, text)
                               : sqlite3_strlike(pattern, text, count == 3 ? escape.front() : 0);
    sqlite3_result_int(context, differs == 0 ? 1 : 0);
  }
}

}  // namespace

bool afford_search(sqlite3_context* context, size_t text_bytes, size_t pattern_bytes) {
  const auto comparisons = static_cast<int64_t>(text_bytes * pattern_bytes);
  if (comparisons <= kFreeComparisons) return true;
  memory_meter().ever_taken += comparisons;
  if (comparisons / kComparisonsPerStep <= Allowance().steps) return true;
  sqlite3_result_error_code(context, SQLITE_INTERRUPT);
  return false;
}

void add_metered_searches(const Database& database) {
  const auto add = [&](const char* name, int arguments, decltype(metered_instr)* function) {
    sqlite3_create_function(database.handle(), name, arguments,
                            SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS, nullptr,
                            function, nullptr, nullptr);
  };
  add("instr", 2, metered_instr);
  add("replace", 3, metered_replace);
  add("trim", 2, metered_trim<true, true>);
  add("ltrim", 2, metered_trim<true, false>);
  add("rtrim", 2, metered_trim<false, true>);
  add("glob", 2, metered_match<true>);
  add("like", 2, metered_match<false>);
  add("like", 3, metered_match<false>);
}

}  // namespace assay::store
