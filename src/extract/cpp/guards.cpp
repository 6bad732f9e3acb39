#include "extract/cpp/guards.h"

#include <algorithm>

#include "extract/fact_budget.h"
#include "support/string_map.h"
#include "support/text.h"

namespace assay::extract {
namespace {

/// A longer condition is cut, so that deep nesting and long #elif chains cost linear space.
constexpr size_t kMostGuardBytes = 1000;
constexpr std::string_view kEllipsis = "...";

using Tokens = std::span<const Token>;

/// The X of `defined(X)` or `defined X`, if that is all there is.
std::string_view tested_name(Tokens tokens) {
  if (tokens.empty() || !tokens[0].is("defined")) return {};
  if (tokens.size() == 2) return tokens[1].text;
  return tokens.size() == 4 && tokens[1].is("(") ? tokens[2].text : std::string_view();
}

/// The X of `#ifndef X` or `#if !defined(X)`.
std::string_view name_tested_absent(const Directive& directive) {
  const Tokens operands = directive.operands;
  if (operands.empty()) return {};
  if (directive.name.ends_with("ifndef")) return operands[0].text;
  return operands[0].is("!") ? tested_name(operands.subspan(1)) : std::string_view();
}

bool is_named_like_a_header(std::string_view name) {
  const std::vector<std::string> words = name_words(name);
  return words.size() > 1 && is_one_of(words.back(), {"h", "hh", "hpp", "hxx", "cuh", "included"});
}

bool is_include_guard(const TokenizedFile& file, size_t open, size_t close) {
  const Directive& test = file.directives[open];
  const std::string_view name = name_tested_absent(test);
  if (name.empty() || open + 1 == close) return false;
  const Directive& define = file.directives[open + 1];
  const bool defines_it = define.name == "define" && define.next_token == test.next_token &&
                          !define.operands.empty() && define.operands.size() <= 2 &&
                          define.operands[0].is(name);
  const bool wraps_all_code =
      test.next_token == 0 && file.directives[close].next_token == file.code.size();
  const bool wraps_file = wraps_all_code && open == 0 && close + 1 == file.directives.size();
  if (is_named_like_a_header(name)) return defines_it || wraps_file;
  return defines_it && (file.code.empty() ? wraps_file && close > open + 2 : wraps_all_code);
}

void mark_include_guards(TokenizedFile& file) {
  std::vector<std::pair<size_t, bool>> open;  // Each #if, and whether it has an #else.
  for (size_t at = 0; at < file.directives.size(); ++at) {
    const Conditional role = conditional_of(file.directives[at]);
    if (role == Conditional::kOpens) open.emplace_back(at, false);
    if (open.empty()) continue;
    if (role == Conditional::kContinues) open.back().second = true;
    if (role != Conditional::kCloses) continue;
    const auto [first, has_else] = open.back();
    open.pop_back();
    if (has_else || !is_include_guard(file, first, at)) continue;
    file.directives[first].is_include_guard = file.directives[at].is_include_guard = true;
    Directive& next = file.directives[first + 1];
    if (next.name == "define" && !next.operands.empty() &&
        next.operands[0].is(name_tested_absent(file.directives[first]))) {
      next.is_include_guard = true;
    }
  }
}

std::string spell_condition(Tokens tokens) {
  std::string text;
  for (size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (token.is("defined") && at + 1 < tokens.size() && tokens[at + 1].is_word()) {
      text += "defined(" + std::string(tokens[++at].text) + ")";
    } else if (is_one_of(token.text, {"&&", "||", "==", "!=", "<=", ">=", "and", "or"}) ||
               ((token.is("<") || token.is(">")) && !text.ends_with('(') &&
                at + 1 < tokens.size() && !tokens[at + 1].is(")"))) {
      text += " " + std::string(token.text) + " ";
    } else {
      text += token.text;
      if (token.is(",") || token.is("not")) text += ' ';
    }
  }
  return text;
}

/// As an operand of &&.
std::string as_conjunct(const std::string& condition) {
  int depth = 0;
  for (size_t at = 0; at < condition.size(); ++at) {
    depth += static_cast<int>(condition[at] == '(') - static_cast<int>(condition[at] == ')');
    const std::string_view rest = std::string_view(condition).substr(at);
    if (depth == 0 &&
        (rest.starts_with("||") || rest.starts_with('?') || rest.starts_with(" or "))) {
      return "(" + condition + ")";
    }
  }
  return condition;
}

std::string conjunction(const std::string& outer, const std::string& inner) {
  if (outer == "0" || inner == "0") return "0";
  if (inner.empty() || outer.ends_with(kEllipsis)) return outer;
  std::string text = outer.empty() ? inner : as_conjunct(outer) + " && " + as_conjunct(inner);
  if (text.size() > kMostGuardBytes) text.replace(kMostGuardBytes, std::string::npos, kEllipsis);
  return text;
}

class GuardTracker {
 public:
  explicit GuardTracker(std::vector<std::string>& guards) : guards_(guards) { intern(""); }

  uint32_t current() const { return current_; }

  void mark(std::span<Token> tokens, uint32_t guard) const {
    const bool is_disabled = guards_[guard] == "0";
    for (Token& token : tokens) {
      token.guard = guard;
      token.is_disabled = is_disabled;
    }
  }

  /// Returns the guard around the directive.
  uint32_t follow(const Directive& directive) {
    const Conditional role = conditional_of(directive);
    if (role == Conditional::kOpens) groups_.push_back({current_, guards_[current_]});
    if (role == Conditional::kNone || groups_.empty()) return current_;
    Group& group = groups_.back();
    const uint32_t around = group.around;
    if (role == Conditional::kCloses) {
      current_ = around;
      groups_.pop_back();
    } else {
      const Condition condition = condition_of(directive);
      current_ = intern(conjunction(group.none_taken, condition.holds));
      group.none_taken = conjunction(group.none_taken, condition.fails);
      budget_.add(guards_[current_].size() + group.none_taken.size());
    }
    return around;
  }

 private:
  struct Group {
    uint32_t around;
    std::string none_taken;  ///< The condition under which the next branch is tried.
  };

  uint32_t intern(const std::string& text) {
    const auto [entry, is_new] = ids_.try_emplace(text, static_cast<uint32_t>(guards_.size()));
    if (is_new) guards_.push_back(text);
    return entry->second;
  }

  std::vector<std::string>& guards_;
  StringMap<uint32_t> ids_;
  std::vector<Group> groups_;
  FactBudget budget_;
  uint32_t current_ = 0;
};

}  // namespace

Condition condition_of(const Directive& directive) {
  Tokens tokens = directive.operands;
  if (directive.is_include_guard || directive.name == "else" || tokens.empty()) return {"", "0"};
  if (const std::string_view name = name_tested_absent(directive); !name.empty()) {
    const std::string test = "defined(" + std::string(name) + ")";
    return {"!" + test, test};
  }
  if (tokens[0].is("(") && closing_bracket(tokens, 0) + 1 == tokens.size() && tokens.size() > 2) {
    tokens = tokens.subspan(1, tokens.size() - 2);
  }
  const std::string_view name =
      directive.name.ends_with("ifdef") ? tokens[0].text : tested_name(tokens);
  if (!name.empty()) {
    const std::string test = "defined(" + std::string(name) + ")";
    return {test, "!" + test};
  }
  const std::string text = spell_condition(tokens);
  if (text == "1" || text == "true") return {"", "0"};
  if (text == "0" || text == "false" || (text.starts_with("0 && ") && !contains(text, "||"))) {
    return {"0", ""};
  }
  return {text, tokens.size() == 1 ? "!" + text : "!(" + text + ")"};
}

Conditional conditional_of(const Directive& directive) {
  const std::string_view name = directive.name;
  if (is_one_of(name, {"if", "ifdef", "ifndef"})) return Conditional::kOpens;
  if (is_one_of(name, {"else", "elif", "elifdef", "elifndef"})) return Conditional::kContinues;
  return name == "endif" ? Conditional::kCloses : Conditional::kNone;
}

void assign_guards(TokenizedFile& file) {
  mark_include_guards(file);
  GuardTracker tracker(file.guards);
  const std::span<Token> code = file.code;
  size_t marked = 0;
  for (Directive& directive : file.directives) {
    tracker.mark(code.subspan(marked, directive.next_token - marked), tracker.current());
    marked = directive.next_token;
    directive.guard = tracker.follow(directive);
    tracker.mark(directive.operands, directive.guard);
  }
  tracker.mark(code.subspan(marked), tracker.current());
}

}  // namespace assay::extract
