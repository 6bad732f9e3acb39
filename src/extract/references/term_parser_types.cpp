// Names, types and parameter lists.

#include "extract/cpp/names.h"
#include "extract/references/term_parser.h"
#include "support/text.h"

namespace assay::extract {
namespace {

bool is_specifier(std::string_view word) {
  return is_one_of(
      word, {"static",   "constexpr", "typename",     "inline",   "struct",       "virtual",
             "class",    "enum",      "union",        "volatile", "extern",       "mutable",
             "explicit", "friend",    "thread_local", "register", "consteval",    "constinit",
             "typedef",  "__inline",  "__inline__",   "__thread", "_Thread_local"});
}

bool is_restrict(std::string_view word) {
  return is_one_of(word, {"volatile", "__restrict__", "__restrict", "restrict"}) ||
         word.ends_with("RESTRICT");
}

bool is_plain_word(const Token& token) {
  return token.kind == TokenKind::kIdentifier && !looks_like_macro(token.text) &&
         !token.text.starts_with("__");
}

std::string_view integer_type(std::string_view base, int longs, bool is_unsigned) {
  if (base == "char") return is_unsigned ? "unsigned char" : "char";
  if (base == "short") return is_unsigned ? "unsigned short" : "short";
  if (longs > 1) return is_unsigned ? "unsigned long long" : "long long";
  if (longs == 1) return is_unsigned ? "unsigned long" : "long";
  return is_unsigned ? "unsigned" : "int";
}

}  // namespace

/// An operator is named by its sign alone; a conversion, by the keyword.
void TermParser::operator_name() {
  const Token& sign = next(1);
  if (sign.is("(") || sign.is("[")) {
    leaf(Kind::kName, sign.is("(") ? "()" : "[]");
    move_to(after(at_ + 1));
  } else if (sign.kind == TokenKind::kPunctuation && !sign.is("::")) {
    leaf(Kind::kName, sign.text);
    move_to(at_ + 2);
  } else {
    leaf(Kind::kName, "operator");
    while (!is_done() && !is_one_of(next().text, {"(", ")", ";", ","})) {
      move_to(next().is_word() ? after_angles(at_ + 1, true) : after(at_));
    }
  }
}

bool TermParser::name_part(bool is_type) {
  if (next().is("operator")) {
    operator_name();
    return true;
  }
  if (next().is("~") && next(1).kind == TokenKind::kIdentifier) {
    leaf(Kind::kName, "~");
    move_to(after_angles(at_ + 2, true));
    return true;
  }
  if (next().kind != TokenKind::kIdentifier) return false;
  const size_t part = open(Kind::kName, next().text);
  const size_t end = after_angles(++at_, is_type);
  if (end == at_) return true;
  term(part).flags = Term::kHasAngles;
  within(at_ + 1, end - 1, end, [&] {
    while (!is_done()) {
      const size_t comma = item_end(at_);
      within(at_, comma, comma + 1, [&] { type_or_value(); });
    }
  });
  close(part);
  return true;
}

bool TermParser::name(bool is_type) {
  const size_t start = at_;
  const size_t first = mark();
  const bool is_global = accept("::");
  if (!name_part(is_type)) {
    at_ = start;
    return false;
  }
  bool is_qualified = is_global;
  while (next().is("::")) {
    const size_t colons = at_++;
    const bool says_template = accept("template");
    if (!name_part(is_type || says_template)) {
      at_ = colons;
      break;
    }
    is_qualified = true;
  }
  if (is_qualified) wrap(first, Kind::kPath, is_global ? Term::kGlobal : 0);
  return true;
}

/// Returns whether `const` was among them.
bool TermParser::skip_specifiers() {
  bool is_const = false;
  while (true) {
    const Token& word = next();
    if (skip_attribute()) continue;
    if (word.kind == TokenKind::kKeyword) {
      if (!word.is("const") && !is_specifier(word.text)) return is_const;
      is_const |= word.is("const") || word.is("constexpr");
    } else if (!word.text.starts_with("__") || !next(1).is_word() ||
               !(word.text.ends_with("__") || next(2).is_word() || next(2).is("*"))) {
      return is_const;
    }
    ++at_;
  }
}

bool TermParser::builtin_type() {
  const size_t start = at_;
  std::string_view base;
  int longs = 0;
  bool is_unsigned = false;
  for (; next().kind == TokenKind::kKeyword; ++at_) {
    const std::string_view word = next().text;
    if (word == "long") {
      ++longs;
    } else if (word == "unsigned") {
      is_unsigned = true;
    } else if (is_one_of(word,
                         {"void", "bool", "float", "double", "char", "short", "wchar_t", "char8_t",
                          "char16_t", "char32_t", "__int128", "_Float16", "__fp16", "__bf16"})) {
      base = word;
    } else if (word != "int" && word != "signed") {
      break;
    }
  }
  if (at_ == start) return false;
  if (is_one_of(base, {"", "char", "short"})) base = integer_type(base, longs, is_unsigned);
  leaf(Kind::kBuiltin, base == "double" && longs > 0 ? "long double" : base);
  return true;
}

bool TermParser::base_type() {
  if (next().kind != TokenKind::kKeyword) return !next().is("~") && name(true);
  if (next().is("auto")) {
    leaf(Kind::kAuto);
    ++at_;
    return true;
  }
  if (!is_one_of(next().text, {"decltype", "typeof", "__typeof__"}) || !next(1).is("(")) {
    return builtin_type();
  }
  const size_t query = open(Kind::kDecltype);
  ++at_;
  inside([&] { item(false); });
  close(query);
  if (next().is("::") && name(true)) wrap(query, Kind::kOther);
  return true;
}

uint8_t TermParser::pointer_signs() {
  uint8_t flags = 0;
  for (;; ++at_) {
    const Token& sign = next();
    if (sign.is("*")) {
      if ((flags & Term::kPointers) != Term::kPointers) ++flags;
    } else if (sign.is("&") || sign.is("&&")) {
      flags |= sign.is("&") ? Term::kReference : Term::kMovable;
    } else if (sign.is("...")) {
      flags |= Term::kPack;
    } else if (sign.is("const")) {
      if ((flags & Term::kPointers) == 0) flags |= Term::kConst;
    } else if (!sign.is_word() || !is_restrict(sign.text)) {
      // Of two words after a star the first annotates it, as in `T* _Nullable name`.
      if (flags == 0 || !token(at_ - 1).is("*") || !is_plain_word(sign) || !is_plain_word(next(1)))
        return flags;
    }
  }
}

bool TermParser::type(TypeTokens* place) {
  const size_t start = at_;
  const size_t whole = open(Kind::kType);
  const bool is_const = skip_specifiers();
  const size_t begin = at_;
  if (!base_type()) {
    drop_from(whole);
    at_ = start;
    return false;
  }
  term(whole).flags = pointer_signs() | (is_const ? Term::kConst : 0);
  close(whole);
  if (place != nullptr) *place = {begin, at_, is_const};
  return true;
}

void TermParser::type_or_value() {
  const size_t start = at_;
  const size_t first = mark();
  if (type()) {
    if (next().is("[") && after(at_) == end_) move_to(end_);
    if (is_done()) return;
    if (next().is("(") && next(1).is("*") && next(2).is(")")) at_ += 3;
    if (next().is("(") && after(at_) == end_ && !looks_like_macro(tokens_[start].text)) {
      parameters();
      wrap(first, Kind::kSignature);
      return;
    }
  }
  drop_from(first);
  at_ = start;
  item(false);
}

void TermParser::template_parameter() {
  size_t equals = at_;
  while (equals < end_ && !token(equals).is("=")) {
    equals = token(equals).is_word() ? after_angles(equals + 1, true) : after(equals);
  }
  equals = std::min(equals, end_);
  const Token& last = token(equals - 1);
  const bool is_named = equals > at_ + 1 && last.kind == TokenKind::kIdentifier;
  const bool is_pack = last.is("...") || (is_named && token(equals - 2).is("..."));
  const size_t declared =
      open(Kind::kTypeParameter, is_named ? last.text : "", is_pack ? Term::kPack : 0);
  move_to(equals + 1);
  if (!is_done()) type_or_value();
  close(declared);
}

void TermParser::template_parameters() {
  const size_t end = after_angles(at_, true);
  if (end == at_) return;
  within(at_ + 1, end - 1, end, [&] {
    while (!is_done()) {
      const size_t comma = item_end(at_);
      within(at_, comma, comma + 1, [&] { template_parameter(); });
    }
  });
}

void TermParser::parameter(ParameterTokens& place) {
  place = {at_, end_, end_, end_};
  const size_t variable = open(Kind::kVariable);
  // An annotation, as in `IN const char* text`.
  while (looks_like_macro(next().text) && next(1).is_word() && !next(1).is("const") &&
         (next(2).is_word() || is_one_of(next(2).text, {"*", "&", "::", "<"}))) {
    ++at_;
  }
  if (!type()) leaf(Kind::kType, {}, next().is("...") ? Term::kPack : 0);
  if (next().is("(") && next(1).is("&") && token(after(at_)).is("[")) {
    term(variable + 1).flags |= Term::kArray;
    at_ = after(at_) - 2;
  } else if (next().is("(") || next().is("::")) {
    // A pointer to a function or a member.
    wrap(variable + 1, Kind::kOther);
    wrap(variable + 1, Kind::kType);
    if (next().is("(") && after(at_) > at_ + 3) at_ = after(at_) - 2;
  }
  while (!is_done() && !next().is("=")) {
    const bool names_it = next().kind == TokenKind::kIdentifier &&
                          (place.name == end_ || looks_like_macro(token(place.name).text) ||
                           !looks_like_macro(next().text));
    if (skip_attribute()) continue;
    if (names_it) place.name = at_;
    // In `device T* name` the word that was read as the type only qualifies it.
    if (is_one_of(next().text, {"*", "&", "&&", "::"})) place.name = end_;
    Term& declared = term(variable + 1);
    if (next().is("[") && (declared.flags & Term::kPointers) < Term::kPointers) ++declared.flags;
    at_ = after(at_);
  }
  term(variable).name = names_.number(token(place.name).text);
  place.equals = at_;
  if (accept("=")) item(false);
  close(variable);
}

void TermParser::parameters(std::vector<ParameterTokens>* places) {
  inside([&] {
    if (next().is("void") && at_ + 1 == end_) return;
    while (!is_done()) {
      const size_t comma = item_end(at_);
      ParameterTokens place;
      within(at_, comma, comma + 1, [&] { parameter(place); });
      if (places != nullptr) places->push_back(place);
    }
  });
}

}  // namespace assay::extract
