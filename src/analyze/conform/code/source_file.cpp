#include "analyze/conform/code/source_file.h"

#include <algorithm>

#include <fmt/core.h>

#include "assay/error.h"
#include "model/cpp_structure.h"
#include "support/text.h"

namespace assay::analyze::conform {
namespace {

using extract::TokenKind;

/// Outside brackets; a longer statement is cut here.
constexpr size_t kMaxStatementTokens = 256;
constexpr size_t kMaxTemplateTokens = 48;
constexpr ptrdiff_t kMaxDeclarationTokens = 12;

bool is_closer(const Token& token) { return is_one_of(token.text, {")", "]", "}"}); }

}  // namespace

SourceFile::SourceFile(const File& file, std::string_view layer, extract::TokenizedFile lexed)
    : file_(file), layer_(layer), lexed_(std::move(lexed)) {
  if (file.facts.cpp->symbols.size() > kMaxSymbols) {
    throw Error(fmt::format("it declares more than {} symbols", kMaxSymbols));
  }
  std::erase_if(lexed_.code, [](const Token& token) { return token.is_disabled; });
  match_brackets();
  find_calls();
  find_blocks();
  find_assignments();
}

void SourceFile::match_brackets() {
  partners_.resize(code().size());
  std::vector<uint32_t> open;
  for (uint32_t i = 0; i < partners_.size(); ++i) {
    partners_[i] = i;
    if (code()[i].kind != TokenKind::kPunctuation) continue;
    if (is_one_of(code()[i].text, {"(", "[", "{"})) {
      open.push_back(i);
      if (open.size() > kMaxNesting) {
        throw Error(fmt::format("brackets nest deeper than {}", kMaxNesting));
      }
    } else if (is_closer(code()[i]) && !open.empty()) {
      partners_[open.back()] = i;
      open.pop_back();
    }
  }
}

size_t SourceFile::statement_end(size_t begin) const {
  size_t at = begin;
  for (size_t steps = 0; at < code().size() && steps < kMaxStatementTokens; ++steps) {
    const Token& token = code()[at];
    if (is_closer(token)) break;
    at = partners_[at] + 1;
    if (token.is(";") || token.is("{")) break;
  }
  return at;
}

size_t SourceFile::expression_end(size_t begin) const {
  size_t at = begin;
  for (size_t steps = 0; at < code().size() && steps < kMaxStatementTokens; ++steps) {
    if (is_closer(code()[at]) || code()[at].is(";") || code()[at].is(",")) break;
    at = partners_[at] + 1;
  }
  return at;
}

void SourceFile::find_calls() {
  for (const Token& name : code()) {
    if (name.kind != TokenKind::kIdentifier) continue;
    const Token* next = &beside(&name, 1);
    if (next->is("<")) {
      int depth = 0;
      for (size_t steps = 0; steps < kMaxTemplateTokens && (steps == 0 || depth > 0); ++steps) {
        if (is_one_of(next->text, {";", "{", "&&", "||", ""})) break;
        depth += next->is("<") ? 1 : next->is(">") ? -1 : next->is(">>") ? -2 : 0;
        next = &beside(next, 1);
      }
      if (depth > 0) continue;
    }
    if (!next->is("(")) continue;
    const bool is_member = is_one_of(beside(&name, -1).text, {".", "->", "::"});
    calls_.push_back({&name, inside(next), is_member ? beside(&name, -2).text : ""});
  }
}

void SourceFile::find_blocks() {
  innermost_block_.assign(code().size(), -1);
  std::vector<int> open;
  Tokens last_condition;
  for (size_t i = 0; i < code().size(); ++i) {
    const Token& token = code()[i];
    while (!open.empty() && std::to_address(blocks_[open.back()].body.end()) <= &token) {
      if (!blocks_[open.back()].is_loop) last_condition = blocks_[open.back()].condition;
      open.pop_back();
    }
    if (!open.empty()) {
      const Block& block = blocks_[open.back()];
      innermost_block_[i] = &token >= block.body.data() ? open.back() : block.parent;
    }
    if (!token.is_word()) continue;
    Block block{
        {}, {}, token.line, token.is("for") || token.is("while"), false, innermost_block_[i]};
    const size_t bracket = i + (beside(&token, 1).is("constexpr") ? 2 : 1);
    const bool has_bracket = bracket < code().size() && code()[bracket].is("(");
    if (has_bracket && (block.is_loop || token.is("if") || token.is("switch"))) {
      block.condition = inside(&code()[bracket]);
      const size_t body = partners_[bracket] + 1;
      block.body = code().subspan(body, statement_end(body) - body);
    } else if (token.is("else") && !beside(&token, 1).is("if")) {
      block.condition = last_condition;
      block.is_else = true;
      block.body = code().subspan(i + 1, statement_end(i + 1) - i - 1);
    } else if (has_bracket && is_macro_case(token.text) &&
               has_token(inside(&code()[bracket]), "return")) {
      const Tokens arguments = inside(&code()[bracket]);
      block.condition =
          arguments.first(std::min(arguments.size(), expression_end(bracket + 1) - bracket - 1));
      block.body = arguments.subspan(block.condition.size());
    } else {
      continue;
    }
    if (open.size() >= kMaxNesting)
      throw Error(fmt::format("branches nest deeper than {}", kMaxNesting));
    open.push_back(static_cast<int>(blocks_.size()));
    blocks_.push_back(block);
  }
}

void SourceFile::find_assignments() {
  for (size_t i = 0; i + 2 < code().size(); ++i) {
    const Token& name = code()[i];
    if (name.kind != TokenKind::kIdentifier) continue;
    const Token& before = beside(&name, -1);
    const bool is_declared =
        (before.is_word() && !is_one_of(before.text, {"else", "return"})) || before.is(">");
    const size_t next = is_declared && code()[i + 1].is("[") ? partners_[i + 1] + 1 : i + 1;
    if (next >= code().size()) continue;
    const bool is_braced =
        is_declared && code()[next].is("{") &&
        !is_one_of(before.text, {"class", "struct", "namespace", "enum", "union", "public"});
    if (!is_braced && !code()[next].is("=")) continue;
    Assignment assignment{&name, {}, is_declared ? before.text : "", false, false};
    assignment.value = is_braced ? inside(&code()[next])
                                 : code().subspan(next + 1, expression_end(next + 1) - next - 1);
    for (ptrdiff_t back = 1; is_declared && back <= kMaxDeclarationTokens; ++back) {
      const std::string_view word = beside(&name, -back).text;
      if (is_one_of(word, {";", "{", "}", "(", ")", "template", ""})) break;
      assignment.is_constant |= word == "const" || word == "constexpr";
    }
    assignments_.push_back(assignment);
  }
  for (const extract::Directive& directive : directives()) {
    if (directive.name != "define" || directive.operands.size() < 2) continue;
    assignments_.push_back(
        {directive.operands.data(), Tokens(directive.operands).subspan(1), "", true, true});
  }
}

Site SourceFile::site(int line) const {
  const Symbol* symbol = file_.facts.cpp->symbol_at(line);
  return {file_.path, line, symbol != nullptr ? symbol->qualified_name : "", std::string(layer_)};
}

const Token& SourceFile::beside(const Token* token, ptrdiff_t offset) const {
  static const Token kNone;
  if (token == &kNone) return kNone;
  const ptrdiff_t at = token - code().data() + offset;
  return at >= 0 && at < std::ssize(code()) ? code()[at] : kNone;
}

Tokens SourceFile::inside(const Token* open) const {
  const size_t at = open - code().data();
  return code().subspan(at + 1, partners_[at] == at ? 0 : partners_[at] - at - 1);
}

const Block* SourceFile::block_at(const Token* token) const {
  const int block = innermost_block_[token - code().data()];
  return block < 0 ? nullptr : &blocks_[block];
}

const Block* SourceFile::parent_of(const Block& block) const {
  return block.parent < 0 ? nullptr : &blocks_[block.parent];
}

Tokens SourceFile::function_at(int line) const {
  const Symbol* symbol = file_.facts.cpp->symbol_at(line);
  if (symbol == nullptr || !symbol->is_callable()) return {};
  const Tokens all = code();
  const auto first = std::ranges::lower_bound(all, symbol->first_line, {}, &Token::line);
  return {first, std::ranges::upper_bound(first, all.end(), symbol->end_line, {}, &Token::line)};
}

bool has_token(Tokens tokens, std::string_view text) {
  return std::ranges::find(tokens, text, &Token::text) != tokens.end();
}

std::string_view variable_of(Tokens expression) {
  std::string_view name;
  for (size_t i = 0; i < expression.size(); ++i) {
    const Token& token = expression[i];
    const bool is_call = i + 1 < expression.size() && is_one_of(expression[i + 1].text, {"(", "<"});
    if (token.kind == TokenKind::kIdentifier && !is_call) {
      name = token.text;
    } else if (!name.empty() && !is_one_of(token.text, {".", "->", "::"})) {
      break;
    }
  }
  return name;
}

}  // namespace assay::analyze::conform
