#include "model/macro_facts.h"

#include <algorithm>

#include "support/text.h"

namespace assay {
namespace {

// One of these bytes stands before each token.
constexpr char kJoined = '\1';
constexpr char kSpaced = '\2';

bool is_mark(char c) { return c == kJoined || c == kSpaced; }

bool has_part(std::string_view name, std::string_view lower_part) {
  const auto same = [](char c, char lower) { return (is_upper(c) ? c - 'A' + 'a' : c) == lower; };
  return !std::ranges::search(name, lower_part, same).empty();
}

}  // namespace

void pack_token(PackedTokens& packed, std::string_view text, bool is_spaced) {
  if (text.empty()) return;
  packed += is_spaced ? kSpaced : kJoined;
  for (const char c : text) packed += is_mark(c) ? '?' : c;
}

std::vector<MacroToken> unpack_tokens(std::string_view packed) {
  std::vector<MacroToken> tokens;
  for (size_t start = 0; start < packed.size();) {
    size_t end = start + 1;
    while (end < packed.size() && !is_mark(packed[end])) ++end;
    tokens.push_back({packed.substr(start + 1, end - start - 1), packed[start] == kSpaced});
    start = end;
  }
  return tokens;
}

bool mentions_registering(std::string_view name) {
  if (!has_part(name, "reg")) return false;
  return has_part(name, "regist") || std::ranges::count(name_words(name), "reg") > 0;
}

bool is_diagnostic_name(std::string_view name) {
  return std::ranges::any_of(name_words(name), [](std::string_view word) {
    return word.ends_with("check") || word.ends_with("assert") ||
           (word.starts_with("log") && word.size() <= 4) ||
           is_one_of(word, {"expect", "enforce", "require", "requires", "verify", "vlog",    "dlog",
                            "throw",  "error",   "fail",    "fatal",    "warn",   "warning", "info",
                            "debug",  "trace",   "print",   "printf",   "return", "unused"});
  });
}

std::string_view literal_content(std::string_view literal) {
  const size_t open = literal.find('"');
  const size_t close = literal.rfind('"');
  if (open == close) return {};
  std::string_view content = literal.substr(open + 1, close - open - 1);
  if (open > 0 && literal[open - 1] == 'R') {
    const size_t first = content.find('(');
    const size_t last = content.rfind(')');
    if (first < last && last != std::string_view::npos) {
      content = content.substr(first + 1, last - first - 1);
    }
  }
  return content;
}

}  // namespace assay
