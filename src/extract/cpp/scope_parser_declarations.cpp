#include "extract/cpp/scope_parser.h"

namespace assay::extract {
namespace {

constexpr uint32_t kTypeFlags = Symbol::kTemplate | Symbol::kDeprecated;

}  // namespace

size_t ScopeParser::parse_declaration(size_t at, const Scope& scope) {
  using Found = HeadReader::Found;
  HeadReader reader(tokens_, at, scope.class_name);
  const Head& head = reader.head();
  while (true) {
    const Found found = reader.next();
    at = reader.at();
    switch (found) {
      case Found::kNothing:
        return after_statement(at);
      case Found::kNewStatement:
        if (!tokens_[at].is("using") || (head.flags & Symbol::kTemplate) == 0) return at;
        return parse_using(head.first, at, scope);
      case Found::kConcept:
        at = after_statement(at);
        table_.add({.kind = SymbolKind::kConcept, .flags = head.flags | Symbol::kDefinition},
                   *head.name, scope, tokens_, {.first = head.first, .end = at});
        return at;
      case Found::kRecord:
        parse_record(head, scope);
        if (tokens_[at].kind == TokenKind::kKeyword && tokens_.starts_line(at)) return at;
        if (head.record.name && !head.is_typedef && looks_like_macro(tokens_[at].text) &&
            tokens_[at + 1].is(";")) {
          return at + 1;  // An attribute, as in `} PACKED;`.
        }
        reader.resume(at);
        continue;
      case Found::kFunction:
        parse_function(head, scope);
        break;
      case Found::kVariable:
        at = parse_variable(head, at, scope);
        break;
    }
    if (!tokens_[at].is(",")) return at;
    reader.resume(at + 1);
  }
}

size_t ScopeParser::parse_variable(const Head& head, size_t at, const Scope& scope) {
  bool has_value = false;
  size_t end = at;
  while (!tokens_.ends_declaration(end) && !tokens_[end].is(",")) {
    const bool is_block = tokens_[end].is("{");
    // `EXTERN_C name { ... }` and the like: a block that no semicolon follows is no initialiser.
    if (is_block && !has_value && tokens_[tokens_.after(end)].is_word()) return tokens_.after(end);
    has_value |= is_block || tokens_[end].is("=") || tokens_[end].is("(");
    end = tokens_.after_term(end);
    if (is_block && tokens_[end].is_word() && tokens_.starts_line(end)) break;
  }
  if (head.is_friend) return end;

  Symbol symbol = {.kind = SymbolKind::kVariable, .flags = head.flags};
  if (head.is_constexpr) symbol.flags |= Symbol::kConst;
  const bool only_declares =
      symbol.has(Symbol::kExtern) || (symbol.has(Symbol::kStatic) && !scope.class_name.empty());
  if (has_value || !only_declares) symbol.flags |= Symbol::kDefinition;
  if (head.is_typedef) {
    symbol = {.kind = SymbolKind::kTypeAlias, .flags = symbol.flags & kTypeFlags};
    symbol.flags |= Symbol::kDefinition;
  }
  table_.add(std::move(symbol), *head.name, scope, tokens_,
             {.first = head.first, .end = tokens_[end].is(";") ? end + 1 : end});
  return end;
}

void ScopeParser::parse_function(const Head& head, const Scope& scope) {
  const FunctionTail& tail = head.tail;
  const Extent extent = {head.first, tail.body, tail.body == 0 ? tail.end + 1 : tail.end};
  if (head.is_typedef) {
    table_.add({.kind = SymbolKind::kTypeAlias, .flags = Symbol::kDefinition}, *head.name, scope,
               tokens_, extent);
    return;
  }
  if (head.is_friend && tail.body == 0) return;

  Symbol symbol = {.flags = (head.flags & ~uint32_t{Symbol::kConst}) | tail.flags};
  if (head.name->text.starts_with('~')) symbol.flags |= Symbol::kDestructor;
  if (scope.has_c_linkage && scope.class_name.empty()) symbol.flags |= Symbol::kExtern;
  Name name = *head.name;
  if (symbol.has(Symbol::kMacroHead)) {
    symbol.name = name.text;
    name = with_macro_arguments(tokens_, std::move(name));
  } else {
    symbol.parameters = parameter_names(tokens_, head.parameters);
  }
  const Scope around = {
      .parent = scope.parent, .prefix = scope.namespace_prefix, .is_internal = scope.is_internal};
  const int added =
      table_.add(std::move(symbol), name, head.is_friend ? around : scope, tokens_, extent);
  if (tail.body != 0) parse_local_records(tail.body + 1, tail.end, table_.scope_of(added, scope));
}

void ScopeParser::parse_local_records(size_t begin, size_t end, const Scope& scope) {
  for (size_t at = begin; at < end; ++at) {
    if (!is_record_keyword(tokens_[at])) continue;
    std::optional<RecordHead> record = read_record_head(tokens_, at);
    if (!record || record->body == 0) continue;
    const Head head = {.first = at, .record = std::move(*record)};
    parse_record(head, scope);
    at = head.record.end - 1;
  }
}

void ScopeParser::parse_record(const Head& head, const Scope& scope) {
  const RecordHead& record = head.record;
  if (head.is_friend) return;
  std::optional<Name> name = record.name;
  size_t end = record.end;
  if (!name && head.is_typedef) {
    name = read_name(tokens_, end);
    if (name) end = name->end;
  }

  Scope inner = scope;
  if (name) {
    const int added = table_.add({.kind = record.kind,
                                  .flags = (head.flags & kTypeFlags) | record.flags,
                                  .bases = record.bases},
                                 *name, scope, tokens_, {head.first, record.body, end});
    inner = table_.scope_of(added, scope);
  }
  if (record.body == 0) return;
  if (record.kind == SymbolKind::kEnum) {
    parse_enumerators(record.body, inner);
    return;
  }
  if (inner.class_name.empty()) inner.class_name = "(unnamed)";
  if (inner.access == Access::kNone) {
    inner.access = record.kind == SymbolKind::kClass ? Access::kPrivate : Access::kPublic;
  }
  parse_block(record.body, inner);
}

void ScopeParser::parse_enumerators(size_t open, const Scope& scope) {
  const size_t close = tokens_.after(open) - 1;
  for (size_t at = open + 1; at < close; ++at) {
    while (tokens_[at].is_word() && tokens_[at + 1].is("(")) at = tokens_.after(at + 1);
    const size_t first = at;
    uint32_t flags = Symbol::kDefinition;
    for (; at < close && !tokens_[at].is(","); at = tokens_.after_term(at)) {
      after_attribute(tokens_, at, flags);
    }
    if (first >= close || tokens_[first].kind != TokenKind::kIdentifier) continue;
    table_.add({.kind = SymbolKind::kEnumerator, .flags = flags},
               {.text = std::string(tokens_[first].text), .at = first}, scope, tokens_,
               {.first = first, .end = std::min(at, close)});
  }
}

}  // namespace assay::extract
