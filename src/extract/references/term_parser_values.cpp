// Expressions.

#include <algorithm>

#include "extract/references/term_parser.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr int kAssignment = 1;
constexpr int kPrefix = 12;
constexpr size_t kMostStringBytesKept = 80;

/// Zero for a token that is no binary operator.
int strength_of(const Token& token) {
  if (token.kind != TokenKind::kPunctuation) return is_one_of(token.text, {"and", "or"}) ? 2 : 0;
  const std::string_view sign = token.text;
  if (is_one_of(sign, {",", ";", ")", ":"})) return 0;
  if (is_one_of(sign, {"*", "/", "%", ".*", "->*"})) return 11;
  if (sign == "+" || sign == "-") return 10;
  if (sign == "<<" || sign == ">>") return 9;
  if (is_one_of(sign, {"<", ">", "<=", ">=", "<=>"})) return 8;
  if (sign == "==" || sign == "!=") return 7;
  if (is_one_of(sign, {"&", "^", "|"})) return 4;
  if (sign == "&&" || sign == "||") return 2;
  return sign == "?" || sign.ends_with('=') ? kAssignment : 0;
}

std::string_view type_of_number(std::string_view text) {
  const bool is_hex = text.starts_with("0x") || text.starts_with("0X");
  if (text.find_first_of(is_hex ? "pP" : ".eE") != std::string_view::npos) {
    return text.back() == 'f' || text.back() == 'F' ? "float" : "double";
  }
  const auto longs = std::ranges::count_if(text, [](char c) { return c == 'l' || c == 'L'; });
  if (text.find_first_of("uU") != std::string_view::npos) {
    return longs == 0 ? "unsigned" : longs == 1 ? "unsigned long" : "unsigned long long";
  }
  return longs == 0 ? "int" : longs == 1 ? "long" : "long long";
}

bool starts_operand(const Token& token) {
  return token.kind != TokenKind::kPunctuation ? !is_one_of(token.text, {"and", "or"})
                                               : token.is("!") || token.is("~");
}

}  // namespace

void TermParser::value(int weakest) {
  const Nesting nesting(*this);
  const size_t first = mark();
  operand();
  bool is_chain = term(first).kind == Kind::kChain;
  for (int strength = 0; (strength = strength_of(next())) > weakest;) {
    if (!std::exchange(is_chain, true)) wrap(first, Kind::kChain);
    const bool chooses = next().is("?");
    const size_t operation =
        chooses ? open(Kind::kConditional) : open(Kind::kOperator, next().text);
    ++at_;
    // The choices of `a ? b : c ? d : e` come out as one chain, so that a table of them stays flat.
    value(chooses || strength == kAssignment ? 0 : strength);
    if (chooses && accept(":")) value(kAssignment);
    close(operation);
  }
  if (is_chain) close(first);
}

void TermParser::operand() {
  const Token& sign = next();
  if (sign.kind == TokenKind::kPunctuation &&
      is_one_of(sign.text, {"*", "&", "!", "-", "+", "~", "++", "--"})) {
    const size_t unary = open(Kind::kUnary, sign.text);
    ++at_;
    value(kPrefix);
    close(unary);
    return;
  }
  const size_t first = mark();
  if (!primary()) {
    leaf(Kind::kOther);
    return;
  }
  const size_t steps = mark();
  while (step(first)) {
  }
  if (mark() > steps) wrap(first, Kind::kChain);
}

bool TermParser::launch() {
  const bool is_split = next().is("<<") && next(1).is("<");
  if (!is_split && !next().is("<<<")) return false;
  const size_t begin = at_ + (is_split ? 2 : 1);
  size_t end = begin;
  while (end < end_ && !token(end).is(";") && !token(end).is(">>>") &&
         !(token(end).is(">>") && token(end + 1).is(">") && token(end + 2).is("("))) {
    count_step();
    end = after(end);
  }
  const size_t settings = open(Kind::kLaunch);
  within(begin, end, end + (token(end).is(">>") ? 2 : 1), [&] { items(false); });
  close(settings);
  return true;
}

/// Reads one call, member or index of the operand that starts at the term `chain`.
bool TermParser::step(size_t chain) {
  if (next().kind != TokenKind::kPunctuation || is_done()) return false;
  const Term& start = term(chain);
  const bool is_first = chain + start.size == mark();
  const bool follows_name = is_first && (start.is_name() || start.kind == Kind::kType);
  if (next().is("(")) {
    arguments(follows_name && is_macro_case(tokens_[at_ - 1].text));
  } else if (next().is("{") && follows_name && !token(after(at_) - 2).is(";")) {
    arguments();
  } else if (next().is(".") || next().is("->")) {
    const size_t member = open(Kind::kMember, {}, next().is("->") ? Term::kArrow : 0);
    ++at_;
    name(accept("template"));
    close(member);
  } else if (next().is("[") && !next(1).is("[")) {
    const size_t index = open(Kind::kIndex);
    inside([&] { items(false); });
    close(index);
  } else if (!accept("++") && !accept("--")) {
    return launch();
  }
  return true;
}

bool TermParser::primary() {
  const Token& first = next();
  if (first.kind == TokenKind::kIdentifier || first.is("::") || first.is("operator")) {
    return name(false);
  }
  if (first.kind == TokenKind::kKeyword) {
    keyword_value();
  } else if (first.kind != TokenKind::kPunctuation) {
    literal();
  } else if (first.is("(")) {
    parenthesized();
  } else if (first.is("{")) {
    braces();
  } else if (first.is("[")) {
    lambda();
  } else {
    return false;
  }
  return true;
}

void TermParser::literal() {
  const Token& first = next();
  if (first.kind == TokenKind::kString) {
    const std::string_view content = first.text.substr(1, first.text.size() - 2);
    const bool is_kept = content.size() <= kMostStringBytesKept && is_identifier(content);
    leaf(Kind::kString, is_kept ? content : "");
    while (next(1).kind == TokenKind::kString ||
           (next(1).kind == TokenKind::kIdentifier && next(2).kind == TokenKind::kString)) {
      ++at_;
    }
  } else {
    leaf(Kind::kLiteral, first.kind == TokenKind::kNumber ? type_of_number(first.text) : "char",
         first.is("0") ? Term::kZero : 0);
  }
  ++at_;
}

void TermParser::keyword_value() {
  const std::string_view word = next().text;
  if (is_one_of(word, {"this", "nullptr", "true", "false"})) {
    word == "this" ? leaf(Kind::kThis) : leaf(Kind::kLiteral, word == "nullptr" ? word : "bool");
    ++at_;
  } else if (word == "new") {
    new_value();
  } else if (const size_t end = after_angles(at_ + 1, true);
             word.ends_with("_cast") && end > at_ + 1) {
    const size_t cast = open(Kind::kCast);
    within(at_ + 2, end - 1, end, [&] { type_or_value(); });
    if (next().is("(")) inside([&] { items(false); });
    close(cast);
  } else if (is_one_of(word, {"sizeof", "alignof", "typeid"})) {
    const size_t cast = open(Kind::kCast);
    word == "typeid" ? leaf(Kind::kOther) : leaf(Kind::kBuiltin, "unsigned long");
    ++at_;
    accept("...");
    next().is("(") ? inside([&] { type_or_value(); }) : value(kPrefix);
    close(cast);
  } else if (!type()) {
    const size_t other = open(Kind::kOther);
    ++at_;
    if (word == "delete" && next().is("[")) at_ = after(at_);
    if (is_one_of(word, {"delete", "throw", "not", "co_await", "co_yield"})) value(kPrefix);
    close(other);
  }
}

void TermParser::new_value() {
  const size_t made = open(Kind::kNew);
  ++at_;
  const size_t placement = at_;
  if (next().is("(")) at_ = after(at_);
  const size_t placement_end = at_;
  if (!type()) leaf(Kind::kType);
  if (next().is("(") || next().is("{")) {
    arguments();
  } else {
    leaf(Kind::kCall);
    if (next().is("[")) inside([&] { items(false); });
  }
  within(placement, placement_end, at_, [&] { items(false); });
  close(made);
}

void TermParser::parenthesized() {
  const size_t start = at_;
  const size_t first = mark();
  const Token& follower = token(after(at_));
  bool is_cast = false;
  if (!is_one_of(follower.text, {"", ";", ",", ".", "->", "?"})) {
    inside([&] { is_cast = type() && is_done(); });
  }
  if (is_cast) {
    const bool is_surely_type = term(first).flags != 0 || !term(first + 1).is_name();
    is_cast = starts_operand(follower) ||
              (is_surely_type && is_one_of(follower.text, {"(", "*", "&", "-", "::", "{"}));
  }
  if (is_cast) {
    value(kPrefix);
    wrap(first, Kind::kCast);
    return;
  }
  drop_from(first);
  at_ = start;
  inside([&] { items(false); });
  if (first == mark() || first + term(first).size != mark()) wrap(first, Kind::kOther);
}

void TermParser::braces() {
  const size_t end = after(at_);
  for (size_t inner = at_ + 1; inner < end; inner = after(inner)) {
    count_step();
    if (is_one_of(token(inner).text, {";", "if", "for", "while", "switch"})) {
      block();
      return;
    }
  }
  const size_t list = open(Kind::kList);
  inside([&] { items(false); });
  close(list);
}

void TermParser::lambda() {
  const size_t function = open(Kind::kLambda);
  inside([&] {
    while (!is_done()) {
      if (next().kind != TokenKind::kIdentifier || !next(1).is("=")) {
        at_ = after(at_);
        continue;
      }
      const size_t captured = open(Kind::kVariable, next().text);
      leaf(Kind::kAuto);
      wrap(captured + 1, Kind::kType);
      at_ += 2;
      value();
      close(captured);
    }
  });
  if (next().is("<")) template_parameters();
  while (next().is_word() || next().is("(") || next().is("->")) {
    if (next().is("(")) {
      parameters();
    } else if (accept("->")) {
      type();
    } else if (!skip_attribute()) {
      ++at_;
    }
  }
  if (next().is("{")) block();
  close(function);
}

/// One term for all up to the next comma.
void TermParser::item(bool is_macro) {
  const size_t first = mark();
  const size_t start = at_;
  if (is_macro && type() && next().kind == TokenKind::kIdentifier && next(1).is(",") &&
      (term(first + 1).kind == Kind::kAuto ||
       !is_one_of(tokens_[at_ - 1].text, {"*", "&", "&&"}))) {
    wrap(first, Kind::kVariable, Term::kUnwrapped);
    term(first).name = names_.number(next().text);
    ++at_;
    return;
  }
  drop_from(first);
  at_ = start;
  if (next().is(".") && next(2).is("=")) at_ += 3;
  value();
  if (accept("...")) wrap(first, Kind::kOther, Term::kPack);
  if (is_done() || next().is(",")) return;
  if (is_macro) {
    // It may be a type or statements.
    const size_t comma = item_end(start);
    drop_from(first);
    within(start, comma, std::max(comma, at_), [&] { statements(); });
  }
  while (!is_done() && !next().is(",")) {
    const size_t before = at_;
    value();
    if (at_ == before) ++at_;
  }
  wrap(first, Kind::kOther);
}

void TermParser::items(bool is_macro) {
  while (!is_done()) {
    item(is_macro);
    accept(",");
  }
}

void TermParser::arguments(bool is_macro) {
  const size_t call = open(Kind::kCall, {}, next().is("{") ? Term::kBraces : 0);
  inside([&] { items(is_macro); });
  close(call);
}

}  // namespace assay::extract
