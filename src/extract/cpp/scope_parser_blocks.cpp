// Blocks that C++ does not spell so: those that a macro opens, and a shader's interface.

#include "extract/cpp/scope_parser.h"
#include "support/text.h"

namespace assay::extract {
namespace {

/// Such a macro takes the base after the name. A class shown with none would be judged as a root.
std::vector<BaseClass> hidden_base(const Reading& tokens, size_t at, const HiddenBlock& block) {
  while (at < block.first && !tokens[at].is(",")) at = tokens.after_term(at);
  if (at >= block.first) return {};
  const std::optional<Name> name = read_name(tokens, at + 1);
  if (!name) return {};
  BaseClass base;
  for (const std::string_view part : name->qualifiers) base.name.append(part).append("::");
  base.name += name->text;
  return {base};
}

bool is_interface_qualifier(std::string_view word) {
  return is_one_of(word, {"buffer", "uniform", "in", "out", "readonly", "writeonly", "restrict",
                          "coherent", "volatile", "flat", "shared"}) ||
         is_macro_case(word);
}

}  // namespace

size_t ScopeParser::parse_hidden_block(size_t first, const HiddenBlock& block, const Scope& scope) {
  const size_t end = block.close + 1;
  const std::optional<Name> name =
      tokens_[block.head + 1].is("(") ? read_name(tokens_, block.head + 2) : std::nullopt;
  if (!name || !tokens_[end].is(";")) {
    parse_members(block.first, block.close, scope);
    return end;
  }
  Symbol symbol = {.kind = SymbolKind::kClass,
                   .flags = Symbol::kDefinition,
                   .bases = hidden_base(tokens_, name->end, block)};
  if (first != block.head) symbol.flags |= Symbol::kTemplate;
  const int added =
      table_.add(std::move(symbol), *name, scope, tokens_, {first, block.first - 1, end});
  Scope inner = table_.scope_of(added, scope);
  inner.access = Access::kPrivate;
  parse_members(block.first, block.close, inner);
  return end;
}

size_t ScopeParser::parse_glsl(size_t at, const Scope& scope) {
  if (tokens_[at].is("precision")) return after_statement(at);
  if (tokens_[at].text.starts_with('$')) {
    // A line for the template engine that writes the variants of a shader.
    size_t end = tokens_.after(at);
    while (end < tokens_.size() && !tokens_.starts_line(end)) end = tokens_.after(end);
    return end;
  }
  if (tokens_[at].is("layout") && tokens_[at + 1].is("(")) return tokens_.after(at + 1);
  size_t name = at;
  while (is_interface_qualifier(tokens_[name].text) && tokens_[name + 1].is_word()) ++name;
  if (name == at || !tokens_[name + 1].is("{")) return at;
  Head head = {.first = at};
  head.record.kind = SymbolKind::kStruct;
  head.record.flags = Symbol::kDefinition;
  head.record.name = read_name(tokens_, name);
  head.record.body = name + 1;
  head.record.end = tokens_.after(name + 1);
  parse_record(head, scope);
  return after_statement(head.record.end);
}

}  // namespace assay::extract
