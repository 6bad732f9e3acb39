#include <algorithm>

#include <re2/re2.h>

#include "resolve/cmake/operations.h"
#include "support/text.h"

namespace assay::resolve::cmake {
namespace {

using Text = std::optional<std::string>;

std::string concatenate(const Operation& operation, size_t from) {
  return join_list(operation.words_from(from), "");
}

/// Charges for a replacement before it is made, since it can multiply the text's length.
void charge_growth(Operation& operation, size_t matches, std::string_view replacement) {
  operation.state.work.spend_on_text(matches * replacement.size());
}

Text regex_replace(Operation& operation, const RE2& pattern) {
  std::string text = concatenate(operation, 5);
  const std::string& replacement = operation.word(3);
  std::string error;
  if (!pattern.CheckRewriteString(replacement, &error)) return std::nullopt;
  charge_growth(operation, text.size(), replacement);
  // Before CMake 4.1, ^ matches again after each replacement; where that matters, versions differ.
  if (re2::StringPiece rest(text); operation.word(2).starts_with('^') &&
                                   RE2::Consume(&rest, pattern) && !rest.empty() &&
                                   RE2::PartialMatch(rest, pattern))
    return std::nullopt;
  RE2::GlobalReplace(&text, pattern, replacement);
  return text;
}

Text regex_match(Operation& operation, const RE2& pattern) {
  const std::string text = concatenate(operation, 4);
  std::vector<re2::StringPiece> groups(1 + std::min(pattern.NumberOfCapturingGroups(), 9));
  const int count = static_cast<int>(groups.size());
  const bool wants_all = operation.word(1) == "MATCHALL";
  if (wants_all && operation.word(2).starts_with('^')) return std::nullopt;
  Words matches;
  for (size_t at = 0;
       pattern.Match(text, at, text.size(), RE2::UNANCHORED, groups.data(), count);) {
    operation.state.work.spend(1);
    matches.emplace_back(groups[0]);
    if (!wants_all || groups[0].empty()) break;
    at = static_cast<size_t>(groups[0].data() - text.data()) + groups[0].size();
  }
  for (int at = 0; at < count && !wants_all; ++at) {
    operation.set("CMAKE_MATCH_" + std::to_string(at),
                  matches.empty() ? "" : std::string(groups[at]));
  }
  return join_list(matches);
}

void apply_regex(Operation& operation) {
  const bool replaces = operation.word(1) == "REPLACE";
  const bool has_input = std::ranges::all_of(operation.words, is_known);
  const RE2* pattern = has_input ? operation.state.pattern(operation.word(2)) : nullptr;
  Text result;
  if (pattern != nullptr) {
    result = replaces ? regex_replace(operation, *pattern) : regex_match(operation, *pattern);
  }
  // The groups of an earlier match are gone.
  for (const char digit : std::string_view("0123456789")) {
    const std::string name = std::string("CMAKE_MATCH_") + digit;
    const bool is_set =
        std::ranges::count(operation.results, name, [](auto& r) { return r.first; }) > 0;
    if (!is_set && operation.state.variables.find(name) != nullptr)
      operation.set_if_known(name, std::nullopt);
  }
  operation.set_if_known(operation.word(replaces ? 4 : 3), result);
}

/// For the modes that take a text first and the output last.
Text inspect(const Operation& operation) {
  const std::string& mode = operation.word(0);
  const std::string& text = operation.word(1);
  if (!std::ranges::all_of(operation.words, is_known)) return std::nullopt;
  if (mode == "TOLOWER") return to_lower(text);
  if (mode == "TOUPPER") return to_upper(text);
  if (mode == "STRIP") return std::string(trim(text));
  if (mode == "LENGTH") return std::to_string(text.size());
  if (mode == "FIND") {
    const bool from_end = operation.word(4) == "REVERSE";
    const size_t at = from_end ? text.rfind(operation.word(2)) : text.find(operation.word(2));
    return std::to_string(static_cast<int64_t>(at));
  }
  if (mode == "SUBSTRING") {
    const auto start = to_integer(operation.word(2));
    const auto length = to_integer(operation.word(3));
    if (!start || !length || static_cast<size_t>(*start) > text.size()) return std::nullopt;
    return text.substr(static_cast<size_t>(*start), static_cast<size_t>(*length));
  }
  return std::nullopt;
}

}  // namespace

void apply_string(Operation& operation) {
  const std::string& mode = operation.word(0);
  const std::string& name = operation.word(1);
  if (mode == "APPEND" || mode == "PREPEND") {
    const std::string old(operation.subject == unknown(name) ? "" : operation.subject);
    const std::string added = concatenate(operation, 2);
    operation.set(name, mode == "APPEND" ? old + added : added + old);
  } else if (mode == "CONCAT") {
    operation.set(name, concatenate(operation, 2));
  } else if (mode == "JOIN") {
    charge_growth(operation, operation.words.size(), name);
    operation.set(operation.word(2), join_list(operation.words_from(3), name));
  } else if (mode == "REPLACE") {
    // A list that is passed unquoted arrives as words, which CMake runs together.
    const std::string text = concatenate(operation, 4);
    charge_growth(operation, text.size(), operation.word(2));
    if (!is_known(name)) return operation.set_if_known(operation.word(3), std::nullopt);
    operation.set(operation.word(3),
                  name.empty() ? text : replace_all(text, name, operation.word(2)));
  } else if (mode == "REGEX") {
    apply_regex(operation);
  } else if (mode.starts_with("SHA") || is_one_of(mode, {"MD5", "TIMESTAMP", "UUID", "JSON"})) {
    operation.set_if_known(name, std::nullopt);
  } else {
    const size_t last = operation.words.size() - 1;
    const size_t output = mode == "FIND" ? 3 : mode == "CONFIGURE" ? 2 : last;
    operation.set_if_known(operation.word(output), inspect(operation));
  }
}

// Counters and indexes are all that paths and names depend on.
void apply_math(Operation& operation) {
  static const RE2 sum(R"(\s*(-?\d{1,9})\s*([-+*])\s*(\d{1,9})\s*)");
  int64_t left = 0;
  int64_t right = 0;
  std::string sign;
  Text result;
  if (RE2::FullMatch(operation.word(2), sum, &left, &sign, &right)) {
    result = std::to_string(sign == "+" ? left + right : sign == "-" ? left - right : left * right);
  }
  operation.set_if_known(operation.word(1), result);
}

}  // namespace assay::resolve::cmake
