#include <algorithm>
#include <set>

#include "extract/marks/scanner.h"
#include "support/text.h"

namespace assay::extract {
namespace {

/// A longer condition, or a longer arm, is logic and not a test of one value or a table's entry.
constexpr size_t kMaxConditionTokens = 40;
constexpr size_t kMaxEntryTokens = 40;
constexpr size_t kMaxStatementTokens = 320;

using Names = std::vector<std::string_view>;

Names names_in(std::span<const Token> tokens) {
  Names names;
  for (const Token& token : tokens) {
    std::string_view name = token.text;
    if (token.kind == TokenKind::kString && name.size() > 2) name = name.substr(1, name.size() - 2);
    if (is_identifier(name)) names.push_back(name);
  }
  return names;
}

std::string joined(const Names& names) { return join({names.begin(), names.end()}, " "); }

/// By its spelling: no scope, no type and no constant.
bool is_variable(const Scanner& code, size_t position) {
  const Token& token = code.at(position);
  return token.kind == TokenKind::kIdentifier && !is_constant_name(token.text) &&
         !token.text.ends_with("_t") && !code.is(position + 1, "::") &&
         !code.is(position - 1, "::");
}

/// Whether an arm only yields values: it is short and passes no variable to a function, or it
/// creates an object as a factory does.
bool is_table_entry(const Scanner& code, size_t first, size_t end) {
  if (end - first > kMaxEntryTokens) return false;
  bool calls = false;
  size_t call_end = 0;
  for (size_t i = first; i < end; ++i) {
    const Token& token = code.at(i);
    if (is_one_of(token.text, {"new", "make_unique", "make_shared", "throw"})) return true;
    if (token.is("(")) call_end = std::max(call_end, code.closer(i));
    calls = calls || (i < call_end && is_variable(code, i));
  }
  return !calls;
}

/// One past the statement or block that starts at `first`.
size_t statement_end(const Scanner& code, size_t first, size_t limit) {
  if (code.is(first, "{")) return code.closer(first) + 1;
  limit = std::min(limit, first + kMaxStatementTokens);
  size_t i = first;
  while (i < limit && !code.is(i, ";")) i = code.closer(i) + 1;
  return i + 1;
}

/// The position of the name that an arm calls, if that call is its only statement; else 0.
size_t sole_callee(const Scanner& code, size_t first, size_t end) {
  if (code.is(first, "{")) ++first;
  size_t callee = 0;
  size_t i = first;
  for (; i < end && !code.is(i, ";"); i = code.closer(i) + 1) {
    if (code.is(i, "{") || code.is(i, "if") || code.is(i, "for")) return 0;
    if (code.is(i, "(") && code.is(code.closer(i) + 1, ";")) callee = i - 1;
  }
  while (i < end && is_one_of(code.at(i).text, {";", "break", "return", "}"})) ++i;
  return i >= end && code.at(callee).kind == TokenKind::kIdentifier ? callee : 0;
}

/// Whether the calls go to virtual methods, or to one function of several classes.
bool are_forwards(const Scanner& code, const std::vector<size_t>& callees,
                  const std::set<std::string_view>& virtual_names) {
  if (std::ranges::count(callees, 0U) > 0) return false;
  const auto is_virtual = [&](size_t callee) {
    return virtual_names.contains(code.at(callee).text);
  };
  const auto is_namesake = [&](size_t callee) {
    return code.is(callee - 1, "::") && code.is(callee, code.at(callees.front()).text);
  };
  const auto has_other_scope = [&](size_t callee) {
    return !code.is(callee - 2, code.at(callees.front() - 2).text);
  };
  return std::ranges::all_of(callees, is_virtual) ||
         (std::ranges::all_of(callees, is_namesake) &&
          std::ranges::any_of(callees, has_other_scope));
}

/// The arms of one switch or chain.
struct Arms {
  std::vector<Names> tests;
  size_t bodies = 0;
  std::vector<size_t> callees;  ///< The `sole_callee` of each body that does work.

  void add_body(const Scanner& code, size_t first, size_t end) {
    if (first >= end) return;
    ++bodies;
    if (!is_table_entry(code, first, end)) callees.push_back(sole_callee(code, first, end));
  }
  bool is_dispatch() const { return callees.size() >= 2 && callees.size() * 2 >= bodies; }
};

Arms read_switch(const Scanner& code, size_t open) {
  Arms arms;
  const size_t close = code.closer(open);
  size_t body = close;
  for (size_t i = open + 1; i < close; i = code.closer(i) + 1) {
    const bool is_case = code.is(i, "case");
    if (!is_case && !code.is(i, "default")) continue;
    arms.add_body(code, body, i);
    const size_t label = i + 1;
    while (i < close && i < label + kMaxConditionTokens && !code.is(i, ":")) ++i;
    if (is_case) arms.tests.push_back(names_in(code.between(label, i)));
    body = is_case ? i + 1 : close;
  }
  arms.add_body(code, body, close);
  return arms;
}

Arms read_chain(const Scanner& code, size_t keyword, size_t limit) {
  Arms arms;
  while (code.is(keyword, "if") && code.is(keyword + 1, "(")) {
    const size_t close = code.closer(keyword + 1);
    const size_t end = statement_end(code, close + 1, limit);
    const bool goes_on = end < limit && code.is(end, "else");
    if (!goes_on && arms.tests.empty()) break;
    const bool is_short = close - keyword <= kMaxConditionTokens;
    arms.tests.push_back(is_short ? names_in(code.between(keyword + 2, close)) : Names());
    arms.add_body(code, close + 1, end);
    if (!goes_on) break;
    keyword = end + 1;
    // Each #if branch may end the chain with its own `else`, and the next takes it up again.
    while (!code.is(keyword, "if")) {
      const size_t next = statement_end(code, keyword, limit);
      if (next >= limit || !code.is(next, "else") || code.at(next).guard == code.at(keyword).guard)
        break;
      keyword = next + 1;
    }
  }
  return arms;
}

/// Takes the names that all tests share out of them.
Names take_common(std::vector<Names>& tests) {
  Names common = tests.front();
  for (const Names& test : tests) {
    std::erase_if(common, [&](auto name) { return std::ranges::count(test, name) == 0; });
  }
  for (Names& test : tests) {
    std::erase_if(test, [&](auto name) { return std::ranges::count(common, name) > 0; });
  }
  return common;
}

}  // namespace

void find_branchings(const Scanner& code, CodeMarks& found) {
  std::set<std::string_view> virtual_names;
  for (const Symbol& symbol : code.symbols) {
    if (symbol.has(Symbol::kVirtual)) virtual_names.insert(symbol.name);
  }
  for (const Body& body : code.bodies) {
    for (size_t i = body.open; i < body.end; ++i) {
      const Token& token = code.file.code[i];
      if (token.kind != TokenKind::kKeyword || token.is_disabled) continue;
      const bool is_switch = token.is("switch");
      if (!is_switch && (!token.is("if") || code.is(i - 1, "else"))) continue;
      const size_t close = code.closer(i + 1);
      Arms arms = is_switch ? read_switch(code, close + 1) : read_chain(code, i, body.end);
      if (!arms.is_dispatch() || are_forwards(code, arms.callees, virtual_names)) continue;
      Names subject = take_common(arms.tests);
      if (is_switch) {
        const Names tested =
            names_in(code.between(i + 2, std::min(close, i + kMaxConditionTokens)));
        subject.insert(subject.end(), tested.begin(), tested.end());
      }
      Branching branching{token.line, body.symbol, is_switch, joined(subject)};
      for (const Names& test : arms.tests) {
        if (!test.empty()) branching.arms.push_back(joined(test));
      }
      if (branching.arms.size() >= 2) found.branchings.push_back(std::move(branching));
    }
  }
}

}  // namespace assay::extract
