#include "extract/cpp/dialects.h"

#include <re2/re2.h>

#include "support/text.h"

namespace assay::extract {
namespace {

bool is_keyword_only_in_cpp(std::string_view word) {
  return is_one_of(
      word, {"class",   "namespace", "private", "protected", "public", "template", "typename",
             "virtual", "friend",    "using",   "explicit",  "export", "concept",  "requires",
             "mutable", "new",       "delete",  "try",       "catch",  "operator"});
}

/// A header may be either language, so only a place where C++ cannot have the keyword counts there.
bool is_used_as_name(const Token& before, const Token& word, const Token& after, bool is_c) {
  if (before.is("operator") || (!before.is_word() && !is_one_of(before.text, {"*", ".", "->"}))) {
    return false;
  }
  if (is_one_of(after.text, {";", ")"})) return true;
  if (is_c) return is_one_of(after.text, {",", "[", "(", "=", ":", ".", "->"});
  return is_one_of(after.text, {",", "="}) && !word.is("operator");
}

bool runs_on_device(std::span<const Token> head) {
  bool is_device = false;
  for (const Token& token : head) {
    if (token.is("__host__")) return false;
    is_device |= is_one_of(token.text, {"__global__", "__device__", "__kernel", "__aicore__"});
  }
  return is_device;
}

}  // namespace

bool looks_like_c_family(std::string_view text) {
  static const RE2 sign(
      R"((?m)^[ \t]*(#[ \t]*(include|import)[ \t]*["<]|#(define|version|pragma|ifn?def|extension)\b|)"
      R"(@(interface|implementation|import)\b|(\w+[ \t]+)*(void|float\d*|[iu]?vec\d)\s+\w+[ \t]*\())",
      RE2::Latin1);
  return RE2::PartialMatch(text, sign);
}

void adopt_language(TokenizedFile& file, Language language) {
  using enum Language;
  file.language = language;
  const bool is_c = language == kC || language == kObjectiveC || language == kGlsl;
  std::vector<Token>& code = file.code;
  for (size_t at = 1; at + 1 < code.size(); ++at) {
    if (code[at].kind == TokenKind::kKeyword && is_keyword_only_in_cpp(code[at].text) &&
        is_used_as_name(code[at - 1], code[at], code[at + 1], is_c)) {
      code[at].kind = TokenKind::kIdentifier;
    }
  }
}

void mark_device_code(const TokenizedFile& file, ParsedFile& parsed) {
  const bool is_shader = is_device_language(file.language);
  for (size_t i = 0; i < parsed.spans.size(); ++i) {
    Symbol& symbol = parsed.structure.symbols[i];
    const SymbolTokens& span = parsed.spans[i];
    if (is_shader ||
        (symbol.is_callable() && span.first < span.name &&
         runs_on_device(std::span(file.code).subspan(span.first, span.name - span.first)))) {
      symbol.flags |= Symbol::kDevice;
    }
  }
}

}  // namespace assay::extract
