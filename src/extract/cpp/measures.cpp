#include "extract/cpp/measures.h"

#include <algorithm>
#include <numeric>

#include "support/text.h"

namespace assay::extract {
namespace {

/// Whether the && in the middle of these four tokens makes a reference type.
bool is_reference(std::span<const Token, 4> around) {
  const Token& before = around[0];
  const Token& sign = around[1];
  const Token& after = around[2];
  const Token& second = around[3];
  if (before.kind == TokenKind::kKeyword) {
    return !is_one_of(before.text, {"true", "false", "nullptr", "this"});
  }
  if (is_one_of(after.text, {")", ",", ">", ">>", "...", "{", ";"})) return true;
  if (!before.is_word() && !before.is(">") && !before.is(">>")) return false;
  if (after.kind != TokenKind::kIdentifier) return false;
  // `f(T&& x)` and `f(a && b)` differ only in their spacing.
  return second.is("=") || (is_one_of(second.text, {")", ",", ":"}) && sign.line == after.line &&
                            before.touches(sign) != sign.touches(after));
}

bool is_decision(std::span<const Token> code, size_t at) {
  const Token& token = code[at];
  if (is_one_of(token.text, {"if", "for", "while", "case", "catch"}))
    return token.kind == TokenKind::kKeyword;
  if (token.is("&&")) {
    return at > 0 && at + 2 < code.size() && !is_reference(code.subspan(at - 1).first<4>());
  }
  return is_one_of(token.text, {"||", "?", "and", "or"});
}

/// For each line, how many lines up to it hold code.
std::vector<int> code_lines_through(const TokenizedFile& file) {
  std::vector<int> lines(static_cast<size_t>(count_lines(file.source)) + 2);
  const auto mark = [&](const Token& token) {
    if (!token.is_disabled) lines[static_cast<size_t>(token.line)] = 1;
  };
  for (const Token& token : file.code) mark(token);
  for (const Directive& directive : file.directives) {
    mark({.line = directive.line, .is_disabled = file.guards[directive.guard] == "0"});
    for (const Token& token : directive.operands) mark(token);
  }
  std::partial_sum(lines.begin(), lines.end(), lines.begin());
  return lines;
}

/// The positions of the tokens that a function's measures count.
struct Counted {
  std::vector<uint32_t> decisions;
  std::vector<uint32_t> cases;
  std::vector<uint32_t> statements;
};

Counted find_counted(std::span<const Token> code) {
  Counted counted;
  for (uint32_t at = 0; at < code.size(); ++at) {
    if (code[at].is_disabled) continue;
    if (code[at].is(";")) {
      counted.statements.push_back(at);
    } else if (is_decision(code, at)) {
      counted.decisions.push_back(at);
      if (code[at].is("case")) counted.cases.push_back(at);
    }
  }
  return counted;
}

int count_in_body(const std::vector<uint32_t>& positions, const SymbolTokens& span) {
  return static_cast<int>(std::ranges::lower_bound(positions, span.end) -
                          std::ranges::lower_bound(positions, span.body));
}

/// A local class's methods do not count towards the function around them.
void discount_from_enclosing_function(const Symbol& method, std::vector<Symbol>& symbols) {
  for (int outer = method.parent; outer >= 0;) {
    Symbol& around = symbols[static_cast<size_t>(outer)];
    if (around.is_callable()) {
      around.complexity = std::max(1, around.complexity - (method.complexity - 1));
      around.switch_cases = std::max(0, around.switch_cases - method.switch_cases);
      return;
    }
    outer = around.parent;
  }
}

}  // namespace

void measure(const TokenizedFile& file, ParsedFile& parsed) {
  const std::vector<int> lines = code_lines_through(file);
  const Counted counted = find_counted(file.code);
  parsed.structure.code_lines = lines.back();

  std::vector<Symbol>& symbols = parsed.structure.symbols;
  for (size_t i = 0; i < symbols.size(); ++i) {
    Symbol& symbol = symbols[i];
    if (!symbol.has(Symbol::kDefinition)) continue;
    symbol.code_lines = lines[static_cast<size_t>(symbol.end_line)] -
                        lines[static_cast<size_t>(symbol.first_line) - 1];
    if (!symbol.is_callable()) continue;
    symbol.complexity = 1 + count_in_body(counted.decisions, parsed.spans[i]);
    symbol.switch_cases = count_in_body(counted.cases, parsed.spans[i]);
    symbol.statements = count_in_body(counted.statements, parsed.spans[i]);
    discount_from_enclosing_function(symbol, symbols);
  }
}

}  // namespace assay::extract
