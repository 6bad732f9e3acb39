#include <algorithm>
#include <map>
#include <utility>

#include "extract/marks/header_names.h"
#include "extract/marks/scanner.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kExcerptTokens = 12;

bool opens_conditional(const Directive& directive) {
  return is_one_of(directive.name, {"if", "ifdef", "ifndef"});
}

bool is_never_true(const Directive& directive) {
  const auto& operands = directive.operands;
  return directive.name == "if" && !operands.empty() &&
         is_one_of(operands[0].text, {"0", "false"}) &&
         (operands.size() == 1 || (operands[1].is("&&") && !has_token(operands, "||")));
}

void count_conditionals(const Scanner& code, CodeMarks& found) {
  std::map<const Symbol*, size_t> marks;
  for (const Directive& directive : code.file.directives) {
    if (!opens_conditional(directive) || directive.is_include_guard) continue;
    const Symbol* owner = code.owner(directive.line);
    const auto [entry, is_new] = marks.try_emplace(owner, found.marks.size());
    if (is_new) {
      found.marks.push_back(
          {CodeMark::Kind::kConditionals, directive.line, code.owner_name(directive.line), {}, 0});
    }
    ++found.marks[entry->second].amount;
  }
}

void mark_disabled(const Scanner& code, const Directive& open, const Directive& close,
                   CodeMarks& found) {
  const auto tokens = code.between(open.next_token, close.next_token);
  // Without a statement it is a comment, or the empty head of a chain of #elif.
  if (!has_token(tokens, ";")) return;
  const CommentBlock* above = code.comment_above(open.line);
  if (above && above->introduces()) return;
  int lines = 0;
  int last_line = 0;
  for (const Token& token : tokens) lines += std::exchange(last_line, token.line) != token.line;
  const std::string excerpt =
      abbreviate(spell(tokens.first(std::min(tokens.size(), kExcerptTokens))), kExcerptLength);
  found.marks.push_back({CodeMark::Kind::kDisabledCode, open.line,
                         dead_code_name(code, open.line, excerpt), excerpt, lines});
}

void find_disabled_code(const Scanner& code, CodeMarks& found) {
  const Directive* open = nullptr;
  int depth = 0;
  for (const Directive& directive : code.file.directives) {
    if (!open) {
      if (is_never_true(directive)) open = &directive;
    } else if (opens_conditional(directive)) {
      ++depth;
    } else if (depth > 0) {
      if (directive.name == "endif") --depth;
    } else if (directive.name == "endif" || directive.name.starts_with("el")) {
      mark_disabled(code, *open, directive, found);
      open = nullptr;
    }
  }
}

}  // namespace

void find_directive_marks(const Scanner& code, CodeMarks& found) {
  count_conditionals(code, found);
  find_disabled_code(code, found);
}

void find_named_headers(const Scanner& code, CodeMarks& found) {
  for (const Token& token : code.file.code) {
    if (token.kind == TokenKind::kString) add_header_names(token.text, found.named_headers);
  }
  for (const Directive& directive : code.file.directives) {
    if (directive.operands.empty()) continue;
    const bool is_computed = directive.name == "include" && directive.operands[0].is_word();
    found.has_computed_include = found.has_computed_include || is_computed;
    if (!is_computed && directive.name != "define") continue;
    std::string text;
    for (const Token& token : directive.operands) {
      if (!token.is(".") && !text.ends_with('.')) text += ' ';
      text += token.text;
    }
    add_header_names(text, found.named_headers);
  }
}

}  // namespace assay::extract
