// Finds the bodies that may be tests, and gives each token of the file to its owner.

#include "model/cpp_tests.h"

#include <algorithm>
#include <unordered_map>

#include "extract/cpp/names.h"
#include "extract/cpp/parser.h"
#include "extract/extractors.h"
#include "extract/tests/cpp_uses.h"
#include "extract/tests/failures.h"
#include "model/macro_facts.h"
#include "support/text.h"

namespace assay::extract {
namespace {

using Tokens = std::span<const Token>;

constexpr size_t kLongestTitle = 200;

bool may_hold_tests(const CppStructure& structure) {
  const auto names_tests = [](const Include& include) {
    const std::string spelling = to_lower(include.spelling);
    return contains(spelling, "test") || contains(spelling, "catch") || contains(spelling, "mock");
  };
  const auto starts_run = [](const Symbol& symbol) {
    return symbol.has(Symbol::kMacroHead) || symbol.qualified_name == "main" ||
           ((symbol.is_callable() || symbol.is_record()) && names_test(symbol.name));
  };
  return std::ranges::any_of(structure.includes, names_tests) ||
         std::ranges::any_of(structure.symbols, starts_run) ||
         contains(structure.identifiers, " EXPECT_") ||
         contains(structure.identifiers, " ASSERT_") || contains(structure.identifiers, "TEST");
}

std::string spell_argument(Tokens argument) {
  const bool is_text = std::ranges::all_of(
      argument, [](const Token& token) { return token.kind == TokenKind::kString; });
  std::string text = is_text ? "" : spell(argument);
  for (size_t i = 0; is_text && i < argument.size(); ++i) text += literal_content(argument[i].text);
  return abbreviate(text, kLongestTitle);
}

class TestReader {
 public:
  TestReader(const TokenizedFile& file, const ParsedFile& parsed)
      : file_(file), parsed_(parsed), code_(file.code), owners_(code_.size(), -1) {}

  CppTests run() {
    mark_symbols();
    find_bodies();
    for (size_t first = 0, end = 0; first < code_.size(); first = end) {
      while (end < code_.size() && owners_[end] == owners_[first]) ++end;
      record(code_.subspan(first, end - first), owners_[first]);
    }
    for (const Directive& directive : file_.directives) {
      if (directive.name != "define" || directive.operands.empty()) continue;
      const auto symbol = macro_at_line_.find(directive.operands[0].line);
      if (symbol == macro_at_line_.end()) continue;
      record(Tokens(directive.operands).subspan(1), symbol->second);
    }
    tests_.uses = recorder_.finish();
    return std::move(tests_);
  }

 private:
  void record(Tokens tokens, int owner) {
    record_cpp_uses(tokens, owner, declared_, recorder_);
    if (owner >= 0) record_failures(tokens, owner, recorder_);
  }

  void give(size_t first, size_t end, int owner) {
    end = std::min(end, owners_.size());
    if (first < end) std::ranges::fill(std::span(owners_).subspan(first, end - first), owner);
  }

  /// An enclosing symbol comes before those in it, so the innermost one keeps a token.
  void mark_symbols() {
    for (int i = 0; i < std::ssize(parsed_.spans); ++i) {
      const Symbol& symbol = parsed_.structure.symbols[i];
      const SymbolTokens& span = parsed_.spans[i];
      if (symbol.is_callable() || symbol.is_record()) declared_.insert(symbol.name);
      if (symbol.kind == SymbolKind::kMacro) {
        macro_at_line_.emplace(symbol.line, i);
      } else if (symbol.has(Symbol::kMacroHead)) {
        body_ends_.emplace(span.body, span.end);
        if (names_test(symbol.name)) macro_heads_.insert(span.name);
      } else if (span.body < span.end && (symbol.is_callable() || symbol.is_record())) {
        give(span.name + 1, span.end, i);
      }
    }
  }

  bool is_in_function(size_t at) const {
    return owners_[at] >= 0 && parsed_.structure.symbols[owners_[at]].is_callable();
  }

  void find_bodies() {
    for (size_t at = 0; at + 1 < code_.size(); ++at) {
      if (at == suite_end_) suite_.clear();
      const Token& macro = code_[at];
      if (!code_[at + 1].is("(") || is_in_function(at)) continue;
      if (!is_macro_case(macro.text) && !macro_heads_.contains(at)) continue;
      const size_t close = closing_bracket(code_, at + 1);
      if (close + 1 >= code_.size()) return;
      const Tokens arguments = code_.subspan(at + 2, close - at - 2);
      const bool has_body = code_[close + 1].is("{");
      if (names_suite(macro.text)) {
        open_suite(arguments, has_body ? close + 1 : 0);
      } else if (has_body && (body_ends_.contains(close + 1) || contains(macro.text, "TEST") ||
                              macro.is("SCENARIO"))) {
        at = add_body(at, arguments, close + 1) - 1;
        continue;
      }
      at = close;
    }
  }

  void open_suite(Tokens arguments, size_t brace) {
    suite_ = arguments.empty() ? "" : spell_argument(arguments.first(1));
    if (brace > suite_end_) suite_end_ = closing_bracket(code_, brace);
  }

  /// Returns the position after the body.
  size_t add_body(size_t head, Tokens arguments, size_t brace) {
    // The parser knows where braces that balance only within #if branches end.
    const auto parsed_end = body_ends_.find(brace);
    const size_t end = std::clamp<size_t>(
        parsed_end != body_ends_.end() ? parsed_end->second : closing_bracket(code_, brace) + 1,
        brace + 1, code_.size());
    give(head + 1, end, static_cast<int>(parsed_.spans.size() + tests_.bodies.size()));
    MacroBody& body = tests_.bodies.emplace_back();
    body.line = code_[head].line;
    body.end_line = code_[end - 1].line;
    body.macro = code_[head].text;
    for (const Tokens argument : split_arguments(arguments)) {
      // Decorators follow a title, as in "title" * skip().
      const bool is_decorated =
          argument.size() > 2 && argument[0].kind == TokenKind::kString && argument[1].is("*");
      if (is_decorated) body.arguments.push_back(spell_argument(argument.first(1)));
      body.arguments.push_back(spell_argument(argument.subspan(is_decorated ? 1 : 0)));
    }
    body.suite = suite_;
    body.guard = code_[head].guard;
    body.is_disabled = code_[head].is_disabled;
    body.is_empty = end - brace <= 2;
    body.returns_first = end - brace > 4 && code_[brace + 1].is("return") &&
                         code_[brace + 2].is(";") && code_[brace + 1].guard == body.guard;
    const auto first_comment =
        std::ranges::lower_bound(file_.comments, head, {}, &Comment::next_token);
    for (auto comment = first_comment; comment != file_.comments.end() && comment->next_token < end;
         ++comment) {
      body.only_runs = body.only_runs || says_running_is_enough(comment->text);
    }
    const auto next = std::ranges::upper_bound(file_.directives, body.line, {}, &Directive::line);
    body.has_branches = next != file_.directives.end() && next->line < body.end_line;
    return end;
  }

  const TokenizedFile& file_;
  const ParsedFile& parsed_;
  Tokens code_;
  std::vector<int> owners_;  ///< By token.
  std::unordered_map<int, int> macro_at_line_;
  std::unordered_map<size_t, size_t> body_ends_;  ///< By opening brace.
  std::unordered_set<size_t> macro_heads_;        ///< Those named as tests, in any letter case.
  DeclaredNames declared_;
  std::string suite_;
  size_t suite_end_ = 0;
  UseRecorder recorder_;
  CppTests tests_;
};

}  // namespace

CppTests extract_cpp_tests(const TokenizedFile& file, const ParsedFile& parsed) {
  return may_hold_tests(parsed.structure) ? TestReader(file, parsed).run() : CppTests{};
}

}  // namespace assay::extract
