#include "extract/references/symbol_reader.h"

#include "extract/cpp/names.h"
#include "support/text.h"

namespace assay::extract {
namespace {

/// A default value or a type is cut after so many.
constexpr size_t kMostSpelledTokens = 400;

/// Whether a macro is more likely the type than the word before it, as in `API RESULT f()`.
bool outranks(const Token& macro, const Token& before) {
  return looks_like_macro(before.text) && !macro.text.ends_with("API") &&
         !macro.text.ends_with("EXPORT");
}

/// Whether the second is no type, but a macro and the signs of the first: `std::ostream API &`.
bool stands_before_signs(std::span<const Token> tokens, const TermParser::TypeTokens& first,
                         const TermParser::TypeTokens& second) {
  const Token& macro = tokens[second.begin];
  if (first.end == 0 || first.end != second.begin || !looks_like_macro(macro.text) ||
      second.end < second.begin + 2 ||
      !is_one_of(tokens[second.begin + 1].text, {"*", "&", "&&"}) ||
      looks_like_macro(tokens[first.begin].text))
    return false;
  // One plain word may itself be the macro, and the second a type in capitals.
  return first.end > first.begin + 1 || tokens[first.begin].kind == TokenKind::kKeyword ||
         macro.text.ends_with("API") || macro.text.ends_with("EXPORT");
}

}  // namespace

std::string spell_between(std::span<const Token> tokens, size_t begin, size_t end) {
  if (end <= begin) return {};
  return spell(tokens.subspan(begin, std::min(end - begin, kMostSpelledTokens)));
}

std::vector<Signature::Parameter> read_parameters(TermParser& parser,
                                                  std::span<const Token> tokens) {
  std::vector<TermParser::ParameterTokens> places;
  parser.parameters(&places);
  std::vector<Signature::Parameter> parameters;
  parameters.reserve(places.size());
  for (const auto& [begin, name, equals, end] : places) {
    std::string type = spell_between(tokens, begin, std::min(name, equals));
    if (name + 1 < equals && tokens[name + 1].is_word()) type += ' ';
    parameters.push_back({.type = type + spell_between(tokens, name + 1, equals),
                          .name = name < equals ? std::string(tokens[name].text) : "",
                          .default_value = spell_between(tokens, equals + 1, end)});
  }
  return parameters;
}

uint8_t SymbolReader::read_declaration() {
  parser_.seek(span_.first, span_.body);
  if (symbol_.kind == SymbolKind::kNamespace) {
    const bool is_inline = (span_.first > 0 && tokens_[span_.first - 1].is("inline")) ||
                           (span_.name > 0 && tokens_[span_.name - 1].is("inline"));
    return is_inline ? Term::kOpen : 0;
  }
  read_template_heads();
  if (symbol_.is_record() || symbol_.kind == SymbolKind::kEnum) {
    read_record();
  } else if (symbol_.kind == SymbolKind::kTypeAlias) {
    read_alias();
  } else if (symbol_.has(Symbol::kMacroHead)) {
    parser_.move_to(span_.name + 1);
    if (parser_.next().is("(")) parser_.arguments(true);
  } else if (symbol_.is_callable()) {
    read_function();
  } else if (symbol_.kind == SymbolKind::kEnumerator || symbol_.kind == SymbolKind::kConcept) {
    parser_.move_to(span_.name + 1);
  } else {
    read_data();
  }
  rest_ = parser_.at();
  return flags_;
}

void SymbolReader::read_template_heads() {
  if (!symbol_.has(Symbol::kTemplate)) return;
  while (parser_.at() < span_.name && !parser_.next().is("template")) {
    parser_.move_to(parser_.after(parser_.at()));
  }
  const size_t begin = parser_.at() < span_.name ? parser_.at() : span_.first;
  parser_.move_to(begin);
  const size_t head = parser_.open(Term::Kind::kTemplateHead);
  while (parser_.accept("template")) parser_.template_parameters();
  parser_.close(head);
  signature_.template_head = spell_range(begin, parser_.at());
}

/// Reads the symbol's own name if it stands next, with its qualifiers.
bool SymbolReader::read_declarator() {
  const size_t start = parser_.at();
  const size_t declarator = parser_.open(Term::Kind::kDeclarator);
  const bool is_own = parser_.name(true) && parser_.at() > span_.name;
  parser_.close(declarator);
  if (!is_own) parser_.move_to(start);
  if (!is_own || (start == span_.name && !parser_.term(declarator + 1).has(Term::kHasAngles))) {
    parser_.drop_from(declarator);
  }
  return is_own;
}

void SymbolReader::keep_type(size_t term, const TermParser::TypeTokens& place) {
  type_ = term;
  signature_.type = (place.is_const ? "const " : "") + spell_range(place.begin, place.end);
}

void SymbolReader::read_chosen_type(const TermParser::TypeTokens& place,
                                    const TermParser::TypeTokens& signs) {
  const size_t term = parser_.mark();
  parser_.move_to(place.begin);
  parser_.type();
  if (place.is_const) parser_.term(term).flags |= Term::kConst;
  keep_type(term, place);
  if (signs.begin != place.end) return;
  const size_t scratch = parser_.mark();
  parser_.type();
  parser_.term(term).flags |= parser_.term(scratch).flags;
  parser_.drop_from(scratch);
  signature_.type += spell_range(signs.begin + 1, signs.end);
}

/// Of the words before the name, the type is the last that does not look like a macro.
void SymbolReader::read_type_and_name() {
  TermParser::TypeTokens best;
  TermParser::TypeTokens signs;
  bool is_const = false;
  size_t name = parser_.at();
  for (; name < span_.name; name = parser_.at()) {
    const size_t scratch = parser_.mark();
    const Token& first = parser_.next();
    if (first.is("explicit")) flags_ |= Term::kExplicit;
    if (first.is("mutable")) flags_ |= Term::kMutable;
    if (is_one_of(first.text, {",", "=", ":", "{"}) && best.end != 0) break;
    TermParser::TypeTokens place;
    const bool is_type = parser_.type(&place);
    parser_.drop_from(scratch);
    if (!is_type) {
      parser_.move_to(parser_.after(name));
      continue;
    }
    if (place.end > span_.name) {
      name = place.begin;
      break;
    }
    // In `API const T` the macro was read as a type, with the `const` after it.
    const bool is_before_const = place.end == place.begin + 2 && looks_like_macro(first.text) &&
                                 tokens_[place.begin + 1].is("const");
    is_const |= place.is_const || (is_before_const && place.end < span_.name);
    const bool is_macro = place.end == place.begin + 1 && looks_like_macro(first.text);
    const bool is_other_name = is_one_of(parser_.next().text, {",", "=", "[", "(", ":", "{"});
    if (stands_before_signs(tokens_, best, place)) {
      signs = place;
    } else if (best.end == 0 ||
               (!is_other_name && (!is_macro || outranks(first, tokens_[best.begin])))) {
      best = place;
    }
  }
  if (best.end != 0 && !symbol_.has(Symbol::kConstructor) && !symbol_.has(Symbol::kDestructor)) {
    best.is_const = is_const && (!symbol_.is_callable() || tokens_[best.begin - 1].is("const") ||
                                 tokens_[best.begin - 1].is("typename"));
    read_chosen_type(best, signs);
  }
  parser_.move_to(std::min<size_t>(name, span_.name));
  if (read_declarator()) return;
  parser_.move_to(span_.name);
  if (!read_declarator()) parser_.move_to(span_.name + 1);
}

void SymbolReader::read_record() {
  bool is_scoped = false;
  while (!parser_.is_done() && parser_.at() <= span_.name && !read_declarator()) {
    is_scoped |= parser_.next().is("class") || parser_.next().is("struct");
    parser_.move_to(parser_.after(parser_.at()));
  }
  if (symbol_.kind == SymbolKind::kEnum) {
    if (!is_scoped) flags_ |= Term::kOpen;
    return;
  }
  while (!parser_.is_done() && !parser_.accept(":")) parser_.move_to(parser_.after(parser_.at()));
  while (!parser_.is_done()) {
    const size_t base = parser_.open(Term::Kind::kBase);
    if (parser_.type()) {
      parser_.close(base);
    } else {
      parser_.drop_from(base);
      parser_.move_to(parser_.after(parser_.at()));
    }
  }
}

void SymbolReader::read_alias() {
  if (span_.name == 0 || !tokens_[span_.name - 1].is("using")) {
    read_data();
    return;
  }
  parser_.move_to(span_.name);
  while (!parser_.is_done() && !parser_.accept("=")) parser_.move_to(parser_.after(parser_.at()));
  const size_t end = span_.end - (tokens_[span_.end - 1].is(";") ? 1 : 0);
  signature_.type = spell_range(parser_.at(), end);
  parser_.within(parser_.at(), end, span_.end, [&] { parser_.type_or_value(); });
}

void SymbolReader::read_data() {
  read_type_and_name();
  if (!type_) return;
  if (parser_.next().is(")") ||
      (symbol_.kind == SymbolKind::kTypeAlias && parser_.next().is("("))) {
    // A pointer to a function, whose result is what was taken for the type.
    const size_t end = span_.end - (tokens_[span_.end - 1].is(";") ? 1 : 0);
    const bool is_pointer = parser_.accept(")");
    signature_.type += is_pointer ? "(*)" : "";
    signature_.type += spell_range(parser_.at(), std::min(end, parser_.after(parser_.at())));
    parser_.term(*type_).kind = Term::Kind::kSignature;
    if (parser_.next().is("(")) parser_.parameters();
    parser_.close(*type_);
    return;
  }
  uint8_t& flags = parser_.term(*type_).flags;
  size_t sign = span_.name;
  while (sign > span_.first && tokens_[sign - 1].is("*")) --sign;
  if (sign > span_.first && is_one_of(tokens_[sign - 1].text, {",", "}"})) {
    const size_t pointers = std::min<size_t>(span_.name - sign, Term::kPointers);
    flags = static_cast<uint8_t>((flags & Term::kConst) | pointers);
    signature_.type.resize(signature_.type.find_last_not_of("*&") + 1);
    signature_.type.append(pointers, '*');
  }
  for (size_t at = parser_.at(); parser_.token(at).is("["); at = parser_.after(at)) {
    if ((flags & Term::kPointers) < Term::kPointers) ++flags;
    signature_.type += spell_range(at, parser_.after(at));
  }
}

void SymbolReader::read_function() {
  // With a condition it may be either.
  for (size_t at = parser_.at(); at < span_.name; ++at) {
    if (tokens_[at].is("explicit") && !tokens_[at + 1].is("(")) signature_.qualifiers = "explicit";
  }
  read_type_and_name();
  while (!parser_.is_done() && !parser_.next().is("("))
    parser_.move_to(parser_.after(parser_.at()));
  // In `void NAME(add)(int a)` the first parenthesis is a part of the name.
  if (symbol_.name.ends_with(')') && !symbol_.name.starts_with("operator")) {
    parser_.move_to(parser_.after(parser_.at()));
  }
  if (parser_.next().is("(")) signature_.parameters = read_parameters(parser_, tokens_);
  read_qualifiers();
}

void SymbolReader::read_qualifiers() {
  const auto add = [&](const std::string& word) {
    signature_.qualifiers.append(signature_.qualifiers.empty() ? "" : " ").append(word);
  };
  while (!parser_.is_done() && !is_one_of(parser_.next().text, {":", "requires"})) {
    const size_t at = parser_.at();
    const Token& word = parser_.next();
    TermParser::TypeTokens place;
    const size_t term = parser_.mark();
    if (parser_.accept("->")) {
      if (parser_.type(&place)) keep_type(term, place);
      continue;
    }
    const bool has_condition = word.is("noexcept") && parser_.next(1).is("(");
    parser_.move_to(parser_.after(has_condition ? at + 1 : at));
    if (is_one_of(word.text, {"const", "volatile", "&", "&&", "noexcept"})) {
      add(spell_range(at, parser_.at()));
    } else if (word.is("throw") && parser_.next(1).is(")")) {
      add("noexcept");
    } else if (word.is("delete")) {
      add("= delete");
      flags_ |= Term::kDeleted;
    }
  }
}

void SymbolReader::read_body() {
  if (symbol_.is_callable()) {
    parser_.seek(rest_, span_.body);
    while (symbol_.has(Symbol::kConstructor) && (parser_.accept(":") || parser_.accept(","))) {
      const size_t initializer = parser_.open(Term::Kind::kInitializer);
      if (parser_.name(true) && !parser_.is_done()) parser_.arguments();
      parser_.close(initializer);
    }
    parser_.seek(span_.body, span_.end);
    parser_.statements();
  } else if (symbol_.kind > SymbolKind::kEnum && symbol_.kind != SymbolKind::kTypeAlias) {
    parser_.seek(rest_, span_.end);
    if (parser_.next().is("(") || parser_.next().is("{")) parser_.arguments();
    while (!parser_.is_done()) {
      const size_t before = parser_.at();
      if (parser_.next().is("[")) {
        parser_.inside([&] { parser_.statements(); });
      } else if (parser_.accept("=") || parser_.accept(":")) {
        parser_.value();
      } else {
        parser_.move_to(parser_.after(before));
      }
    }
  }
}

}  // namespace assay::extract
