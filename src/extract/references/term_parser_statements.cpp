// Statements, as far as they declare names and open scopes.

#include "extract/references/term_parser.h"
#include "support/text.h"

namespace assay::extract {

void TermParser::statements() {
  while (!is_done()) statement();
}

void TermParser::block() {
  const size_t scope = open(Kind::kBlock);
  inside([&] { statements(); });
  close(scope);
}

void TermParser::statement() {
  const Token& first = next();
  if (first.is("{")) {
    block();
    return;
  }
  if (first.kind == TokenKind::kKeyword && keyword_statement()) return;
  if (accept(";") || skip_attribute()) return;
  if ((first.is_word() || first.is("::")) && declaration(false)) return;
  const size_t start = at_;
  const size_t expression = mark();
  value();
  if (at_ != start) return;
  drop_from(expression);
  ++at_;
}

bool TermParser::keyword_statement() {
  const std::string_view word = next().text;
  if (is_one_of(word, {"if", "for", "while", "switch", "catch"})) {
    controlled_statement();
  } else if (word == "return" || word == "co_return") {
    const size_t result = open(Kind::kReturn);
    ++at_;
    value();
    close(result);
  } else if (word == "using" || (word == "namespace" && next(2).is("="))) {
    using_statement();
  } else if (word == "template") {
    ++at_;
    const size_t head = open(Kind::kTemplateHead);
    template_parameters();
    close(head);
  } else if (word == "goto") {
    move_to(at_ + 2);
  } else if (is_one_of(word, {"else", "do", "try", "case", "default", "break", "continue", "public",
                              "protected", "private", "namespace"})) {
    ++at_;
  } else {
    return local_record();
  }
  return true;
}

void TermParser::controlled_statement() {
  const Nesting nesting(*this);
  const bool declares = next().is("for") || next().is("catch");
  const size_t scope = open(Kind::kBlock);
  ++at_;
  accept("constexpr");
  if (next().is("(")) {
    inside([&] {
      for (bool is_first = true; !is_done(); is_first = false) {
        const size_t start = at_;
        if (!declaration(!declares || !is_first)) value();
        if (!accept(";") && at_ == start) ++at_;
      }
    });
    while (skip_attribute()) {
    }
    if (!is_done()) statement();
  }
  close(scope);
}

void TermParser::using_statement() {
  const bool is_namespace_alias = next().is("namespace");
  ++at_;
  size_t declared = 0;
  if (next(1).is("=")) {
    declared = open(Kind::kAlias, next().text);
    at_ += 2;
    is_namespace_alias ? name(true) : type();
  } else {
    const bool is_directive = accept("namespace") || accept("enum");
    declared = open(is_directive ? Kind::kUsingNamespace : Kind::kUsing);
    accept("typename");
    name(true);
  }
  close(declared);
  if (term(declared).size == 1) term(declared).kind = Kind::kOther;
}

/// A class inside a function has symbols of its own, so its braces are passed over.
bool TermParser::local_record() {
  if (!is_one_of(next().text, {"struct", "class", "union", "enum"})) return false;
  size_t at = at_ + (next(1).is("class") ? 2 : 1);
  if (token(at).kind == TokenKind::kIdentifier) ++at;
  if (token(at).is("final")) ++at;
  if (token(at).is(":")) {
    for (; at < end_ && !token(at).is("{") && !token(at).is(";"); ++at) count_step();
  }
  if (!token(at).is("{")) return false;
  const size_t whole = mark();
  const bool has_type = type();
  at_ = after(at);
  if (has_type && next().kind == TokenKind::kIdentifier) {
    wrap(whole, Kind::kVariable);
    term(whole).name = names_.number(next().text);
    ++at_;
  } else {
    drop_from(whole);
  }
  return true;
}

bool TermParser::declares_variable(bool needs_value) const {
  if (next().kind != TokenKind::kIdentifier) return false;
  const std::string_view follower = next(1).text;
  if (is_one_of(follower, {"=", "{", ":"})) return true;
  return !needs_value && (is_one_of(follower, {";", "(", ",", "[", "", "__attribute__"}) ||
                          is_macro_case(follower));
}

void TermParser::initializer(size_t variable) {
  while (skip_attribute() || (is_macro_case(next().text) && accept(next().text))) {
  }
  const size_t bounds = at_;
  while (next().is("[")) {
    Term& declared = term(variable + 1);
    if ((declared.flags & Term::kPointers) < Term::kPointers) ++declared.flags;
    at_ = after(at_);
  }
  const size_t bounds_end = at_;
  if (next().is("(") || next().is("{")) {
    arguments();
  } else if (next().is("=") || next().is(":")) {
    if (next().is(":")) term(variable).flags = Term::kElement;
    ++at_;
    value();
  }
  close(variable);
  for (size_t bound = bounds; bound < bounds_end; bound = after(bound)) {
    within(bound + 1, after(bound) - 1, at_, [&] { items(false); });
  }
}

void TermParser::structured_binding(size_t type) {
  drop_from(type);
  const size_t bindings = open(Kind::kBindings);
  const size_t names = at_;
  at_ = after(at_);
  if (next().is(":")) term(bindings).flags = Term::kElement;
  if (!accept("=")) accept(":");
  value();
  for (size_t at = names + 1; at < after(names); at += 2) leaf(Kind::kName, token(at).text);
  close(bindings);
}

bool TermParser::declaration(bool needs_value) {
  if (next().kind == TokenKind::kIdentifier &&
      is_one_of(next(1).text, {"(", ".", "->", "=", "["})) {
    return false;
  }
  // A macro on a line of its own is a statement, and no type of what follows.
  if (next(1).line > next().line && next(1).is_word() && is_macro_case(next().text)) return false;
  const size_t start = at_;
  const size_t first = mark();
  const bool is_alias = next().is("typedef");
  if (!type()) return false;
  if (term(first + 1).kind == Kind::kAuto && next().is("[")) {
    structured_binding(first);
    return true;
  }
  if (!declares_variable(needs_value)) {
    drop_from(first);
    at_ = start;
    return false;
  }
  const size_t type_size = term(first).size;
  wrap(first, is_alias ? Kind::kAlias : Kind::kVariable);
  for (size_t variable = first;;) {
    term(variable).name = names_.number(next().text);
    term(variable).line = next().line;
    ++at_;
    initializer(variable);
    if (!accept(",")) return true;
    const uint8_t signs = pointer_signs();
    if (!declares_variable(false)) return true;
    variable = open(term(first).kind);
    for (size_t part = 1; part <= type_size; ++part) {
      count_step();
      out_->push_back(Term(term(first + part)));
    }
    term(variable + 1).flags = signs | (term(first + 1).flags & Term::kConst);
  }
}

}  // namespace assay::extract
