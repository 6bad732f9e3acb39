#include "extract/cpp/scope_parser.h"
#include "support/text.h"

namespace assay::extract {
namespace {

bool opens_class(const Reading& tokens, size_t at) {
  return tokens[at].is("@") &&
         is_one_of(tokens[at + 1].text, {"interface", "implementation", "protocol"}) &&
         tokens[at + 2].is_word() && !is_one_of(tokens[at + 3].text, {";", ","});
}

/// The @ of the class's @end, or of the next class if that is missing.
size_t end_of_class(const Reading& tokens, size_t at) {
  while (at < tokens.size() && !opens_class(tokens, at) &&
         !(tokens[at].is("@") && tokens[at + 1].is("end"))) {
    at = tokens.after(at);
  }
  return at;
}

}  // namespace

size_t ScopeParser::parse_objective_c(size_t at, const Scope& scope) {
  if (!opens_class(tokens_, at)) {
    const bool has_semicolon =
        is_one_of(tokens_[at + 1].text, {"property", "synthesize", "dynamic", "class", "protocol"});
    return has_semicolon ? after_statement(at + 1) : at + 2;
  }
  const Name name = {.text = std::string(tokens_[at + 2].text), .at = at + 2};
  Symbol symbol = {.kind = SymbolKind::kClass, .flags = Symbol::kDefinition};
  size_t member = tokens_.after_term(name.at);
  if (tokens_[member].is(":")) {
    symbol.bases.push_back({.name = std::string(tokens_[member + 1].text)});
    member = tokens_.after_term(member + 1);
  } else if (tokens_[member].is("(")) {
    symbol.flags = 0;  // A category adds to a class that is defined elsewhere.
    member = tokens_.after_angles(tokens_.after(member));
  }
  const size_t close = end_of_class(tokens_, member);
  const size_t end = tokens_[close + 1].is("end") ? close + 2 : close;
  const int added = table_.add(std::move(symbol), name, scope, tokens_, {.first = at, .end = end});

  Scope inner = table_.scope_of(added, scope);
  inner.access = Access::kProtected;
  if (tokens_[member].is("{")) member = parse_block(member, inner);
  inner.access = Access::kPublic;
  Scope outer = deeper(scope);
  while (member < close) {
    const bool is_method = tokens_[member].is("-") || tokens_[member].is("+");
    member = std::max(member + 1, is_method ? parse_objective_c_method(member, inner)
                                            : parse_statement(member, outer));
  }
  return std::max(member, end);
}

/// The method's name is its selector, such as `initWithName:size:`.
size_t ScopeParser::parse_objective_c_method(size_t at, const Scope& scope) {
  Symbol symbol = {.flags = tokens_[at].is("+") ? uint32_t{Symbol::kStatic} : 0};
  Name name = {.at = tokens_[at + 1].is("(") ? tokens_.after(at + 1) : at + 1};
  size_t next = name.at;
  if (!tokens_[next].is_word()) return next;
  while (tokens_[next].is_word() && tokens_[next + 1].is(":")) {
    name.text.append(tokens_[next].text).append(":");
    next = tokens_[next + 2].is("(") ? tokens_.after(next + 2) : next + 2;
    symbol.parameters.emplace_back(tokens_[next++].text);
  }
  if (name.text.empty()) name.text = tokens_[next].text;
  while (!tokens_.ends_declaration(next) && !tokens_[next].is("{")) next = tokens_.after(next);
  if (tokens_[next].is(";") && tokens_[next + 1].is("{")) ++next;

  const Extent extent = {at, tokens_[next].is("{") ? next : 0, tokens_.after(next)};
  if (extent.body != 0) symbol.flags |= Symbol::kDefinition;
  table_.add(std::move(symbol), name, scope, tokens_, extent);
  return extent.end;
}

}  // namespace assay::extract
