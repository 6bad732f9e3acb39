#include "extract/tests/cpp_uses.h"

#include <algorithm>

#include "model/macro_facts.h"
#include "support/text.h"

namespace assay::extract {
namespace {

/// How far `Call<...>(` may run.
constexpr size_t kLongestTemplateArguments = 24;

class CppUseReader {
 public:
  CppUseReader(std::span<const Token> tokens, int owner, const DeclaredNames& declared,
               UseRecorder& recorder)
      : tokens_(tokens), owner_(owner), declared_(declared), recorder_(recorder) {}

  void run() {
    for (size_t at = 0; at < tokens_.size(); ++at) {
      const TokenKind kind = tokens_[at].kind;
      if (kind == TokenKind::kPunctuation) {
        read_sign(at);
      } else if (kind == TokenKind::kIdentifier) {
        read_identifier(at);
      } else if (kind == TokenKind::kKeyword) {
        read_keyword(at);
      } else if (kind != TokenKind::kCharacter) {
        read_literal(at);
      }
    }
  }

 private:
  struct Call {
    std::string_view callee;
    int position = 1;
  };

  /// Empty outside the stretch, also where `at` has wrapped below zero.
  std::string_view text(size_t at) const { return at < tokens_.size() ? tokens_[at].text : ""; }

  void add(Use::Kind kind, size_t at, std::string_view name, std::string_view value = {},
           std::string_view callee = {}) {
    const bool is_conditional = has_branched_ || tokens_[at].guard != tokens_[0].guard;
    recorder_.add({kind, is_conditional, 1, owner_, tokens_[at].line, recorder_.intern(name),
                   recorder_.intern(value), recorder_.intern(callee)});
  }

  void read_sign(size_t at) {
    const char sign = tokens_[at].text[0];
    if (sign == '(') {
      calls_.push_back({at == next_call_ ? next_callee_ : ""});
    } else if (sign == '{') {
      // A list that is an argument belongs to its call, as in Run({"relu"}).
      calls_.push_back({calls_.back().callee, 0});
    } else if ((sign == ')' || sign == '}') && calls_.size() > 1) {
      calls_.pop_back();
    } else if (sign == ',' && calls_.back().position > 0) {
      ++calls_.back().position;
    }
  }

  void read_keyword(size_t at) {
    const std::string_view word = text(at);
    if (is_one_of(word, {"throw", "static_assert"})) add(Use::Kind::kCall, at, word);
    has_branched_ |= is_one_of(word, {"if", "switch", "catch"});
  }

  /// Where the arguments open if the name at `at` is called.
  size_t after_template_arguments(size_t at) const {
    if (text(at + 1) != "<") return at + 1;
    int depth = 0;
    for (size_t i = at + 1; i < at + kLongestTemplateArguments && text(i) != ";"; ++i) {
      depth += text(i) == "<" ? 1 : text(i) == ">" ? -1 : text(i) == ">>" ? -2 : 0;
      if (depth <= 0) return i + 1;
    }
    return at + 1;
  }

  void read_identifier(size_t at) {
    const std::string_view name = text(at);
    const std::string_view before = text(at - 1);
    const size_t after = after_template_arguments(at);
    if (text(after) == "(") {
      // In `Type variable(arguments)` it is the type that is called.
      const bool declares = at > 0 && tokens_[at - 1].kind == TokenKind::kIdentifier &&
                            !is_macro_case(name) && !is_macro_case(before);
      next_call_ = after;
      next_callee_ = declares ? before : name;
    }
    if (before == "::" && text(at - 2) == "std" &&
        !is_one_of(name, {"abort", "exit", "terminate"})) {
      return;
    }
    const bool is_member = before == "." || (before == "->" && text(at - 2) != "this");
    if (text(after) == "(") {
      add(Use::Kind::kCall, at, is_member ? std::string(".").append(name) : next_callee_);
    } else if (!is_member && is_handed_on(at)) {
      add(Use::Kind::kName, at, name, {}, calls_.back().callee);
    } else if (!is_member && may_be_type_or_function(at)) {
      add(Use::Kind::kName, at, name);
    }
  }

  bool is_handed_on(size_t at) const {
    return is_one_of(text(at + 1), {",", ")", "}"}) &&
           is_one_of(text(at - 1), {",", "(", "{", "&", "::"}) && declared_.contains(text(at));
  }

  /// Leaves out most local variables.
  bool may_be_type_or_function(size_t at) const {
    return std::ranges::any_of(text(at), is_upper) || is_one_of(text(at - 1), {"::", "&", "<"}) ||
           is_one_of(text(at + 1), {"::", "<", "{", "&", "*"}) ||
           (at + 1 < tokens_.size() && tokens_[at + 1].kind == TokenKind::kIdentifier);
  }

  void read_literal(size_t at) {
    const Call& call = calls_.back();
    if (tokens_[at].kind == TokenKind::kString) {
      const std::string_view value = literal_content(text(at));
      if (!is_name_like(value)) return;
      add(Use::Kind::kString, at, text(at - 1) == "=" ? text(at - 2) : "", value, call.callee);
    } else if (!call.callee.empty() && call.position > 0 && is_one_of(text(at - 1), {"(", ","}) &&
               is_one_of(text(at + 1), {")", ","}) &&
               text(at).find_first_of(".-") != std::string_view::npos) {
      add(Use::Kind::kNumber, at, std::to_string(call.position), text(at), call.callee);
    }
  }

  std::span<const Token> tokens_;
  int owner_;
  const DeclaredNames& declared_;
  UseRecorder& recorder_;
  std::vector<Call> calls_{Call{}};
  size_t next_call_ = 0;
  std::string_view next_callee_;
  bool has_branched_ = false;
};

}  // namespace

void record_cpp_uses(std::span<const Token> tokens, int owner, const DeclaredNames& declared,
                     UseRecorder& recorder) {
  CppUseReader(tokens, owner, declared, recorder).run();
}

}  // namespace assay::extract
