#include "extract/headers/header_facts.h"

#include "extract/cpp/dialects.h"
#include "extract/extractors.h"
#include "model/macro_facts.h"
#include "model/signatures.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kMostTokensOfUsing = 64;

std::vector<Token> outline_of(const TokenizedFile& file, const ParsedFile& parsed) {
  std::vector<uint32_t> body_ends(file.code.size() + 1);
  for (size_t id = 0; id < parsed.spans.size(); ++id) {
    if (parsed.structure.symbols[id].is_callable())
      body_ends[parsed.spans[id].body] = parsed.spans[id].end;
  }
  std::vector<Token> outline;
  for (size_t at = 0; at < file.code.size(); at = std::max<size_t>(at + 1, body_ends[at])) {
    if (!file.code[at].is_disabled) outline.push_back(file.code[at]);
  }
  return outline;
}

/// The parts of the qualified name that a semicolon ends; none if the tokens are anything else.
std::vector<std::string> used_name(std::span<const Token> tokens) {
  std::vector<std::string> parts;
  int angles = 0;
  for (const Token& token : tokens.first(std::min(tokens.size(), kMostTokensOfUsing))) {
    if (token.is(";")) return parts;
    if (token.is("=") || token.is("namespace") || token.is("operator")) break;
    if (angles == 0 && token.kind == TokenKind::kIdentifier) parts.emplace_back(token.text);
    angles += token.is("<") ? 1 : token.is(">") ? -1 : token.is(">>") ? -2 : 0;
  }
  return {};
}

std::vector<UsingDeclaration> usings_of(const TokenizedFile& file, const ParsedFile& parsed) {
  const std::vector<Symbol>& symbols = parsed.structure.symbols;
  std::vector<const Symbol*> scopes(file.code.size());
  for (size_t id = 0; id < symbols.size(); ++id) {
    const SymbolTokens& span = parsed.spans[id];
    std::fill(scopes.begin() + std::min(span.body, span.end), scopes.begin() + span.end,
              &symbols[id]);
  }
  std::vector<UsingDeclaration> usings;
  for (size_t at = 0; at < file.code.size(); ++at) {
    const Token& word = file.code[at];
    const Symbol* scope = scopes[at];
    if (!word.is("using") || word.is_disabled || (scope && scope->is_callable())) continue;
    const std::vector<std::string> parts = used_name(std::span(file.code).subspan(at + 1));
    if (parts.empty()) continue;
    const bool inherits = scope && parts.size() > 1 && parts.back() == parts[parts.size() - 2];
    const std::string& name = inherits && scope->is_record() ? scope->name : parts.back();
    usings.push_back({name, scope ? scope->qualified_name + "::" + name : name,
                      (file.code[at + 1].is("::") ? "::" : "") + join(parts, "::"), word.line});
  }
  return usings;
}

HeaderFacts read_header(TokenizedFile& file) {
  adopt_language(file, Language::kCpp);
  ParsedFile parsed = parse_structure(file);
  for (size_t id = 0; id < parsed.spans.size(); ++id) {
    const auto follows_inline = [&](size_t at) { return at > 0 && file.code[at - 1].is("inline"); };
    Symbol& symbol = parsed.structure.symbols[id];
    const SymbolTokens& span = parsed.spans[id];
    if (symbol.kind == SymbolKind::kNamespace &&
        (follows_inline(span.first) || follows_inline(span.name)))
      symbol.flags |= Symbol::kInline;
  }
  HeaderFacts facts{.outline = outline_of(file, parsed), .usings = usings_of(file, parsed)};
  if (!parsed.problem.empty()) facts.syntax.status = FileStatus::kPartial;
  facts.syntax.macros = std::make_shared<MacroFacts>(extract_macro_definitions(file));
  facts.syntax.signatures = std::make_shared<Signatures>(extract_signatures(file, parsed));
  facts.syntax.cpp = std::make_shared<CppStructure>(std::move(parsed.structure));
  return facts;
}

}  // namespace

std::vector<HeaderFacts> extract_headers(std::span<const std::string_view> sources) {
  std::vector<HeaderFacts> all;
  for (TokenizedFile& file : tokenize(sources)) {
    try {
      all.push_back(read_header(file));
    } catch (const std::exception& error) {
      all.push_back({.syntax = {.status = FileStatus::kSkipped, .reason = error.what()}});
    }
  }
  return all;
}

}  // namespace assay::extract
