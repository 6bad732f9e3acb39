#include "extract/tests/failures.h"

#include <algorithm>

#include "support/text.h"

namespace assay::extract {
namespace {

/// How far a condition or a returned value is read.
constexpr size_t kLongestExpression = 64;

bool has_word(std::string_view name, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(name_words(name),
                             [&](const std::string& word) { return is_one_of(word, words); });
}

bool is_success(std::span<const Token> value) {
  return value.size() == 1 && is_one_of(value[0].text, {"0", "true", "EXIT_SUCCESS"});
}

bool is_failure(std::span<const Token> value) {
  if (value.size() == 2 && value[0].is("-")) value = value.subspan(1);
  if (value.size() != 1 || is_success(value)) return false;
  return is_one_of(value[0].text, {"false", "EXIT_FAILURE"}) ||
         std::ranges::all_of(value[0].text, is_digit);
}

/// As in `return same ? 0 : 1` and `return failures != 0`.
bool is_verdict(std::span<const Token> value) {
  if (value.size() < 3) return false;
  const Token& sign = value[value.size() - 2];
  if (sign.is(":")) return is_success(value.last(1)) || is_failure(value.last(1));
  return is_one_of(sign.text, {"!=", ">"}) && value.back().is("0");
}

class FailureReader {
 public:
  FailureReader(std::span<const Token> tokens, int owner, UseRecorder& recorder)
      : tokens_(tokens), owner_(owner), recorder_(recorder) {}

  void run() {
    for (size_t at = 0; at < tokens_.size(); ++at) {
      if (!tokens_[at].is_word() || tokens_[at].is_disabled) continue;
      const std::string_view word = text(at);
      if (is_one_of(word, {"if", "catch"})) {
        has_branched_ = true;
        is_about_usage_ = std::ranges::any_of(until(at + 1, ")"), [](const Token& token) {
          return is_one_of(token.text, {"argc", "argv"});
        });
      } else if (word == "return") {
        read_return(at);
      } else if (can_fail() && (exits(at) || notes_failure(at))) {
        add(Use::Kind::kFailure, at);
      }
    }
  }

 private:
  /// Empty outside the stretch, also where `at` has wrapped below zero.
  std::string_view text(size_t at) const { return at < tokens_.size() ? tokens_[at].text : ""; }

  std::span<const Token> until(size_t first, std::string_view stop) const {
    first = std::min(first, tokens_.size());
    size_t end = first;
    while (end < tokens_.size() && end - first < kLongestExpression && text(end) != stop) ++end;
    return tokens_.subspan(first, end - first);
  }

  /// A complaint about the command line checks no result.
  bool can_fail() const { return has_branched_ && !is_about_usage_; }

  void add(Use::Kind kind, size_t at) {
    recorder_.add({.kind = kind, .owner = owner_, .line = tokens_[at].line});
  }

  void read_return(size_t at) {
    std::span<const Token> value = until(at + 1, ";");
    if (value.size() > 2 && value[0].is("(") && closing_bracket(value, 0) + 1 == value.size()) {
      value = value.subspan(1, value.size() - 2);
    }
    if (value.empty() || is_success(value)) return;
    if (!is_failure(value)) {
      add(is_verdict(value) ? Use::Kind::kFailingReturn : Use::Kind::kResultReturn, at);
    } else if (can_fail()) {
      add(Use::Kind::kFailingReturn, at);
    }
  }

  bool exits(size_t at) const {
    return is_one_of(text(at), {"exit", "_exit", "_Exit"}) && text(at + 1) == "(" &&
           !is_success(until(at + 2, ")"));
  }

  bool notes_failure(size_t at) const {
    const std::string_view next = text(at + 1);
    const std::string_view operand = text(at + 2);
    if (next == "=" && operand == "false") {
      return !is_one_of(text(at - 1), {"bool", "auto"}) &&
             has_word(text(at), {"ok", "pass", "passed", "success"});
    }
    const bool grows = text(at - 1) == "++" || next == "++" || (next == "+=" && operand == "1") ||
                       (next == "=" && operand == "true") ||
                       (next == "." && is_one_of(operand, {"push_back", "emplace_back"}));
    return grows &&
           has_word(text(at), {"fail", "fails", "failed", "failure", "failures", "errors"});
  }

  std::span<const Token> tokens_;
  int owner_;
  UseRecorder& recorder_;
  bool has_branched_ = false;
  bool is_about_usage_ = false;  ///< Of the latest condition.
};

}  // namespace

void record_failures(std::span<const Token> tokens, int owner, UseRecorder& recorder) {
  FailureReader(tokens, owner, recorder).run();
}

}  // namespace assay::extract
