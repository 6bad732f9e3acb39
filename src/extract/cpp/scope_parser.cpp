#include "extract/cpp/scope_parser.h"

#include "assay/error.h"
#include "extract/cpp/names.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr int kMostNestedScopes = 128;

/// The brace of `TEST_SUITE(name) {`, or 0. It opens a scope if tests are defined in it; in some
/// harnesses it opens a function that runs them.
size_t brace_of_suite(const Reading& tokens, size_t at) {
  if (!tokens[at + 1].is("(") || !names_suite(tokens[at].text)) return 0;
  const size_t open = tokens.after(at + 1);
  if (!tokens[open].is("{")) return 0;
  for (size_t inner = open + 1; inner < tokens.after(open); inner = tokens.after(inner)) {
    if (is_macro_case(tokens[inner].text) && tokens[inner + 1].is("(") &&
        tokens[tokens.after(inner + 1)].is("{")) {
      return open;
    }
  }
  return 0;
}

}  // namespace

Scope ScopeParser::deeper(Scope scope) {
  if (++scope.depth > kMostNestedScopes) {
    throw Error("scopes nest more than " + std::to_string(kMostNestedScopes) + " deep");
  }
  return scope;
}

void ScopeParser::parse_members(size_t begin, size_t end, const Scope& outer) {
  Scope scope = deeper(outer);
  for (size_t at = begin; at < end;) at = std::max(parse_statement(at, scope), at + 1);
}

size_t ScopeParser::parse_block(size_t open, const Scope& scope) {
  const size_t end = tokens_.after(open);
  parse_members(open + 1, end - 1, scope);
  return end;
}

size_t ScopeParser::parse_statement(size_t at, Scope& scope) {
  const Token& token = tokens_[at];
  if (tokens_.ends_declaration(at)) return at + 1;
  const size_t head = token.is("template") ? tokens_.after_angles(at + 1) : at;
  if (const HiddenBlock* block = tokens_.hidden_block(head))
    return parse_hidden_block(at, *block, scope);
  if (tokens_.language() == Language::kGlsl) {
    if (const size_t end = parse_glsl(at, scope); end != at) return end;
  }
  if (token.is("namespace")) return parse_namespace(at, scope);
  if (const size_t open = brace_of_suite(tokens_, at); open != 0) return parse_block(open, scope);
  if (token.is("using")) return parse_using(at, at, scope);
  if (token.is("@")) return parse_objective_c(at, scope);
  if (token.is("export") && tokens_[at + 1].is("{")) return parse_block(at + 1, scope);
  if (token.is("extern") && tokens_[at + 1].kind == TokenKind::kString && tokens_[at + 2].is("{")) {
    Scope linked = scope;
    linked.has_c_linkage = tokens_[at + 1].is("\"C\"");
    return parse_block(at + 2, linked);
  }
  if ((token.is("import") || token.is("module")) && scope.depth == 1 &&
      is_one_of(tokens_[at + 2].text, {";", ".", ":"})) {
    return after_statement(at);
  }
  if (const size_t end = after_label(at, scope); end != at) return end;
  return parse_declaration(at, scope);
}

size_t ScopeParser::after_label(size_t at, Scope& scope) const {
  const Token& token = tokens_[at];
  if (!token.is_word() || scope.class_name.empty()) return at;
  const Access access = access_named(token.text);
  if (access == Access::kNone) {
    if (token.kind != TokenKind::kIdentifier || !tokens_[at + 1].is(":")) return at;
    if (is_one_of(token.text, {"signals", "Q_SIGNALS"})) scope.access = Access::kPublic;
    return at + 2;
  }
  scope.access = access;
  return tokens_[at + 1].is_word() ? at + 3 : at + 2;  // public slots:
}

/// A statement with no semicolon is taken to end with a block that ends its line.
size_t ScopeParser::after_statement(size_t at) const {
  while (!tokens_.ends_declaration(at)) {
    const bool is_block = tokens_[at].is("{");
    at = tokens_.after(at);
    if (is_block && tokens_[at].is_word() && tokens_.starts_line(at)) return at;
    if (is_one_of(tokens_[at].text, {"namespace", "template", "@"}) && tokens_.starts_line(at)) {
      return at;
    }
  }
  return tokens_[at].is(";") ? at + 1 : at;
}

size_t ScopeParser::parse_namespace(size_t at, const Scope& scope) {
  std::vector<size_t> parts;
  size_t open = at + 1;
  for (uint32_t flags = 0; !tokens_[open].is("{"); open = tokens_.after(open)) {
    if (const size_t end = after_attribute(tokens_, open, flags); end != open) {
      open = end - 1;
    } else if (tokens_.ends_declaration(open) || tokens_[open].is("=")) {
      return after_statement(open);
    } else if (tokens_[open].kind == TokenKind::kIdentifier) {
      const bool is_nested = tokens_[open - 1].is("::") || tokens_[open - 1].is("inline");
      if (parts.empty() || is_nested) {
        parts.push_back(open);
      } else if (is_macro_case(tokens_[parts.back()].text) && !is_macro_case(tokens_[open].text)) {
        parts.back() = open;
      }
    }
  }
  Scope inner = scope;
  inner.is_internal |= parts.empty();
  for (const size_t part : parts) {
    const int symbol = table_.add({.kind = SymbolKind::kNamespace, .flags = Symbol::kDefinition},
                                  {.text = std::string(tokens_[part].text), .at = part}, inner,
                                  tokens_, {at, open, tokens_.after(open)});
    inner = table_.scope_of(symbol, inner);
  }
  return parse_block(open, inner);
}

size_t ScopeParser::parse_using(size_t first, size_t at, const Scope& scope) {
  const size_t end = after_statement(at);
  if (tokens_[at + 1].is("namespace")) {
    for (size_t part = at + 2; part < end; ++part) {
      if (tokens_[part].is_word()) table_.note_namespace(tokens_[part].text);
    }
    return end;
  }
  const std::optional<Name> name = read_name(tokens_, at + 1);
  if (!name || !name->is_plain || tokens_[name->end].is(";")) return end;
  Symbol alias = {.kind = SymbolKind::kTypeAlias, .flags = Symbol::kDefinition};
  if (first != at) alias.flags |= Symbol::kTemplate;
  after_attribute(tokens_, name->end, alias.flags);
  alias.flags |= deprecation_in(tokens_[name->end].text);
  table_.add(std::move(alias), *name, scope, tokens_, {.first = first, .end = end});
  return end;
}

}  // namespace assay::extract
