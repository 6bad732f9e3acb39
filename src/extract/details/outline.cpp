#include "model/outline.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include <fmt/format.h>

#include "assay/error.h"
#include "extract/cpp/reading.h"
#include "extract/details/readers.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kMaxNesting = 100;
/// Outside brackets; a longer statement is cut here.
constexpr size_t kMaxStatementTokens = 256;
constexpr size_t kMaxTemplateTokens = 48;
constexpr ptrdiff_t kMaxDeclarationTokens = 12;

bool is_closer(const Token& token) { return is_one_of(token.text, {")", "]", "}"}); }

Reading reading_of(const TokenizedFile& file, size_t begin, size_t end) {
  std::vector<uint32_t> positions(end - begin);
  std::iota(positions.begin(), positions.end(), static_cast<uint32_t>(begin));
  return {file, std::move(positions)};
}

/// Writes the pairs of the reading into its tokens.
void note_partners(const Reading& reading, std::span<Token> tokens) {
  std::vector<size_t> ends;
  for (size_t at = 0; at < tokens.size(); ++at) {
    while (!ends.empty() && ends.back() <= at) ends.pop_back();
    const size_t end = reading.after(at) - 1;
    if (end == at) continue;
    ends.push_back(end);
    if (ends.size() > kMaxNesting)
      throw Error(fmt::format("brackets nest deeper than {}", kMaxNesting));
    if (end >= tokens.size()) continue;
    tokens[at].partner = static_cast<int32_t>(end - at);
    tokens[end].partner = -tokens[at].partner;
  }
}

class OutlineReader {
 public:
  explicit OutlineReader(Outline& outline) : outline_(outline), code_(outline.code()) {}

  void find_calls(const Reading& reading) {
    for (size_t at = 0; at < code_.size(); ++at) {
      const Token& name = code_[at];
      if (name.kind != TokenKind::kIdentifier) continue;
      const size_t next = reading.after_angles(at + 1);
      if (next - at > kMaxTemplateTokens + 1 || !reading[next].is("(")) continue;
      const Tokens angled = code_.subspan(at + 1, next - at - 1);
      if (has_token(angled, "&&") || has_token(angled, "||")) continue;
      const bool is_member = is_one_of(outline_.beside(&name, -1).text, {".", "->", "::"});
      outline_.calls.push_back(
          {&name, inside(&code_[next]), is_member ? outline_.beside(&name, -2).text : ""});
    }
  }

  void find_blocks() {
    std::vector<Outline::Block>& blocks = outline_.blocks;
    outline_.innermost_blocks.assign(code_.size(), -1);
    std::vector<int> open;
    Tokens last_condition;
    for (size_t at = 0; at < code_.size(); ++at) {
      const Token* token = &code_[at];
      while (!open.empty() && std::to_address(blocks[open.back()].body.end()) <= token) {
        if (!blocks[open.back()].is_loop) last_condition = blocks[open.back()].condition;
        open.pop_back();
      }
      if (!open.empty()) {
        const Outline::Block& block = blocks[open.back()];
        outline_.innermost_blocks[at] = token >= block.body.data() ? open.back() : block.parent;
      }
      const auto block = token->is_word() ? block_from(at, last_condition) : std::nullopt;
      if (!block) continue;
      if (open.size() >= kMaxNesting)
        throw Error(fmt::format("branches nest deeper than {}", kMaxNesting));
      open.push_back(static_cast<int>(blocks.size()));
      blocks.push_back(*block);
    }
  }

  void find_assignments() {
    for (size_t at = 0; at + 2 < code_.size(); ++at) {
      const Token& name = code_[at];
      if (name.kind != TokenKind::kIdentifier) continue;
      const Token& before = outline_.beside(&name, -1);
      const bool is_declared =
          (before.is_word() && !is_one_of(before.text, {"else", "return"})) || before.is(">");
      const size_t next = is_declared && code_[at + 1].is("[") ? after(at + 1) : at + 1;
      if (next >= code_.size()) continue;
      const bool is_braced =
          is_declared && code_[next].is("{") &&
          !is_one_of(before.text, {"class", "struct", "namespace", "enum", "union", "public"});
      if (!is_braced && !code_[next].is("=")) continue;
      Outline::Assignment assignment{&name, {}, is_declared ? before.text : "", false, false};
      assignment.value = is_braced ? inside(&code_[next]) : expression_at(next + 1);
      for (ptrdiff_t back = 1; is_declared && back <= kMaxDeclarationTokens; ++back) {
        const std::string_view word = outline_.beside(&name, -back).text;
        if (is_one_of(word, {";", "{", "}", "(", ")", "template", ""})) break;
        assignment.is_constant |= word == "const" || word == "constexpr";
      }
      outline_.assignments.push_back(assignment);
    }
    for (const Outline::Directive& directive : outline_.directives) {
      if (!directive.is_definition || directive.operands.size() < 2) continue;
      outline_.assignments.push_back(
          {directive.operands.data(), directive.operands.subspan(1), "", true, true});
    }
  }

 private:
  size_t after(size_t at) const { return at + 1 + std::max(code_[at].partner, 0); }

  Tokens statement_at(size_t begin) const {
    size_t at = begin;
    for (size_t steps = 0; at < code_.size() && steps < kMaxStatementTokens; ++steps) {
      const Token& token = code_[at];
      if (is_closer(token)) break;
      at = after(at);
      if (token.is(";") || token.is("{")) break;
    }
    return code_.subspan(begin, at - begin);
  }

  Tokens expression_at(size_t begin) const {
    size_t at = begin;
    for (size_t steps = 0; at < code_.size() && steps < kMaxStatementTokens; ++steps) {
      if (is_closer(code_[at]) || code_[at].is(";") || code_[at].is(",")) break;
      at = after(at);
    }
    return code_.subspan(begin, at - begin);
  }

  std::optional<Outline::Block> block_from(size_t at, Tokens last_condition) const {
    const Token& word = code_[at];
    Outline::Block block{.line = word.line,
                         .is_loop = word.is("for") || word.is("while"),
                         .parent = outline_.innermost_blocks[at]};
    const size_t bracket = at + (outline_.beside(&word, 1).is("constexpr") ? 2 : 1);
    const bool has_bracket = bracket < code_.size() && code_[bracket].is("(");
    const Tokens arguments = has_bracket ? inside(&code_[bracket]) : Tokens();
    if (has_bracket && (block.is_loop || word.is("if") || word.is("switch"))) {
      block.condition = arguments;
      block.body = statement_at(after(bracket));
    } else if (word.is("else") && !outline_.beside(&word, 1).is("if")) {
      block.condition = last_condition;
      block.is_else = true;
      block.body = statement_at(at + 1);
    } else if (is_macro_case(word.text) && has_token(arguments, "return")) {
      block.condition =
          arguments.first(std::min(arguments.size(), expression_at(bracket + 1).size()));
      block.body = arguments.subspan(block.condition.size());
    } else {
      return std::nullopt;
    }
    return block;
  }

  Outline& outline_;
  Tokens code_;
};

}  // namespace

PackedOutline extract_outline(TokenizedFile file) {
  std::erase_if(file.code, [](const Token& token) { return token.is_disabled; });
  std::erase_if(file.directives, [](const Directive& directive) {
    return directive.name == "include" || directive.is_include_guard;
  });
  Outline outline;
  outline.code_size = file.code.size();
  for (const Directive& directive : file.directives)
    file.code.insert(file.code.end(), directive.operands.begin(), directive.operands.end());
  outline.tokens = file.code;

  const std::span<Token> tokens = outline.tokens;
  const Reading code = reading_of(file, 0, outline.code_size);
  note_partners(code, tokens.first(outline.code_size));
  size_t begin = outline.code_size;
  for (const Directive& directive : file.directives) {
    const std::span<Token> operands = tokens.subspan(begin, directive.operands.size());
    note_partners(reading_of(file, begin, begin + operands.size()), operands);
    outline.directives.push_back({operands, directive.line, directive.name == "define"});
    begin += operands.size();
  }
  OutlineReader reader(outline);
  reader.find_calls(code);
  reader.find_blocks();
  reader.find_assignments();
  return outline.pack();
}

}  // namespace assay::extract
