#include <algorithm>
#include <set>

#include "extract/marks/scanner.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kMaxTypeTokens = 40;
constexpr size_t kMaxHeadTokens = 200;
constexpr size_t kMaxAccessorTokens = 150;

/// Whether the symbol, or a class around it, has a template parameter of this name.
bool is_template_parameter(const Scanner& code, int symbol, std::string_view name) {
  for (; symbol >= 0; symbol = code.symbols[symbol].parent) {
    const SymbolTokens& span = code.spans[symbol];
    for (size_t i = span.first; i < std::min<size_t>(span.name, span.first + kMaxHeadTokens); ++i) {
      if (code.is(i, name) && is_one_of(code.at(i - 1).text, {"class", "typename", "..."})) {
        return true;
      }
    }
  }
  return false;
}

bool has_member_macro(const Scanner& code, const SymbolTokens& span) {
  for (size_t i = span.body + 1; i < span.end; i = code.closer(i) + 1) {
    const std::string_view name = code.at(i).text;
    if (code.at(i).kind != TokenKind::kIdentifier || !is_macro_case(name)) continue;
    if (!code.is(i + 1, "(") && !code.is(i + 1, ";") && !code.is(i + 2, ":")) continue;
    if (!is_one_of(code.at(i - 1).text, {";", "{", "}", ":"})) continue;
    if (!contains(name, "COPY") && !contains(name, "ASSIGN")) return true;
  }
  return false;
}

/// The last name of the type in `cast<...>`, whose `<` is at `open`.
std::string_view cast_target(const Scanner& code, size_t open) {
  std::string_view name;
  for (size_t i = open + 1; i < open + kMaxTypeTokens; ++i) {
    if (is_one_of(code.at(i).text, {"<", ">", "("})) break;
    if (code.at(i).kind == TokenKind::kIdentifier) name = code.at(i).text;
  }
  return name;
}

/// Each alias's name, with the function or class that declares it.
using Aliases = std::set<std::pair<int, std::string_view>>;

Aliases local_aliases(const Scanner& code) {
  Aliases aliases;
  for (const Symbol& symbol : code.symbols) {
    const bool is_member = symbol.parent >= 0 && code.symbols[symbol.parent].is_record();
    if (is_member && symbol.kind == SymbolKind::kTypeAlias)
      aliases.emplace(symbol.parent, symbol.name);
  }
  for (const Body& body : code.bodies) {
    for (size_t i = body.open; i < body.end; ++i) {
      if (code.is(i, "using") && code.is(i + 2, "="))
        aliases.emplace(body.symbol, code.at(i + 1).text);
      if (!code.is(i, "typedef")) continue;
      while (i < body.end && !code.is(i, ";")) ++i;
      aliases.emplace(body.symbol, code.at(i - 1).text);
    }
  }
  return aliases;
}

/// Whether any part of the type in `cast<...>`, whose `<` is at `open`, is chosen elsewhere.
bool is_dependent_target(const Scanner& code, const Body& body, size_t open,
                         const Aliases& aliases) {
  for (size_t i = open + 1; i < open + kMaxTypeTokens && !code.is(i, "("); ++i) {
    const Token& token = code.at(i);
    if (token.is("typename") || token.is("decltype")) return true;
    if (token.kind != TokenKind::kIdentifier || code.is(i - 1, "::")) continue;
    if (is_template_parameter(code, body.symbol, token.text) ||
        aliases.contains({body.symbol, token.text}) ||
        aliases.contains({code.symbols[body.symbol].parent, token.text}))
      return true;
  }
  return false;
}

/// Whether the cast at `position` is the subject of an assertion, which only checks a type.
bool is_asserted(const Scanner& code, size_t position) {
  while (is_one_of(code.at(position - 1).text, {"::", "std", "boost", "!"})) --position;
  const std::string caller = to_lower(code.at(position - 2).text);
  return code.is(position - 1, "(") && (contains(caller, "assert") || contains(caller, "check"));
}

/// Whether a function's head says that it gives a pointer or reference to a mutable `type`.
bool returns_mutable(const Scanner& code, const SymbolTokens& span, std::string_view type) {
  const auto head = code.between(span.first, span.name);
  const auto has = [&](std::string_view text) { return has_token(head, text); };
  return has(type) && (has("shared_ptr") || ((has("&") || has("*")) && !has("const")));
}

/// The classes whose public methods are all const and that have no public field.
std::set<int> read_only_classes(const Scanner& code) {
  std::set<int> readers;
  std::set<int> writers;
  for (const Symbol& member : code.symbols) {
    if (member.access != Access::kPublic || member.has(Symbol::kStatic)) continue;
    if (member.has(Symbol::kConstructor) || member.has(Symbol::kDestructor)) continue;
    if (member.kind == SymbolKind::kField) writers.insert(member.parent);
    if (member.kind != SymbolKind::kMethod || member.name == "operator=") continue;
    (member.has(Symbol::kConst) ? readers : writers).insert(member.parent);
  }
  std::erase_if(readers, [&](int owner) { return writers.contains(owner); });
  return readers;
}

/// A factory may keep a static pool, but returns what it makes or takes from there.
bool returns_static(std::span<const Token> body) {
  const auto is_word = [](std::string_view word) {
    return [word](const Token& token) { return token.is(word); };
  };
  const std::span result(std::ranges::find_if(body, is_word("return")), body.end());
  const auto name = std::ranges::find(result, TokenKind::kIdentifier, &Token::kind);
  if (name == result.end() || (has_token(result, "(") && !has_token(result, "get"))) return false;
  const auto start = std::ranges::find_if(body, is_word("static"));
  return has_token(std::span(start, std::find_if(start, body.end(), is_word(";"))), name->text);
}

}  // namespace

void find_class_notes(const Scanner& code, CodeMarks& found) {
  for (int i = 0; i < static_cast<int>(code.symbols.size()); ++i) {
    const Symbol& symbol = code.symbols[i];
    if (!symbol.is_record() || !symbol.has(Symbol::kDefinition)) continue;
    ClassNote note{.symbol = i, .has_member_macro = has_member_macro(code, code.spans[i])};
    note.has_parameter_base = std::ranges::any_of(symbol.bases, [&](const BaseClass& base) {
      return is_template_parameter(code, i, split(base.name, ':').front());
    });
    if (note.has_member_macro || note.has_parameter_base) found.class_notes.push_back(note);
  }
}

void find_downcasts(const Scanner& code, CodeMarks& found) {
  if (!contains(code.file.source, "dynamic_")) return;
  const Aliases aliases = local_aliases(code);
  for (const Body& body : code.bodies) {
    const std::string& function = code.symbols[body.symbol].qualified_name;
    for (size_t i = body.open; i < body.end; ++i) {
      const Token& token = code.file.code[i];
      if (!token.is("dynamic_cast") && !token.is("dynamic_pointer_cast")) continue;
      if (token.is_disabled || !code.is(i + 1, "<") || is_asserted(code, i)) continue;
      const std::string_view target = cast_target(code, i + 1);
      // Generic code recovers a type that was erased, and knows no one subclass.
      if (target.empty() || is_dependent_target(code, body, i + 1, aliases)) continue;
      found.marks.push_back({CodeMark::Kind::kDowncast, token.line, function, std::string(target)});
    }
  }
}

void find_singletons(const Scanner& code, CodeMarks& found) {
  for (int i = 0; i < static_cast<int>(code.symbols.size()); ++i) {
    const Symbol& method = code.symbols[i];
    if (method.kind != SymbolKind::kMethod || !method.has(Symbol::kStatic)) continue;
    if (method.parent < 0 || method.access != Access::kPublic || !method.parameters.empty())
      continue;
    const Symbol& owner = code.symbols[method.parent];
    if (!owner.is_record() || !returns_mutable(code, code.spans[i], owner.name)) continue;
    const std::string name = replace_all(to_lower(method.name), "_", "");
    const auto body = code.between(code.spans[i].body, code.spans[i].end);
    if (has_token(body, "thread_local")) continue;
    const bool keeps_instance =
        body.size() <= kMaxAccessorTokens && has_token(body, "static") && returns_static(body);
    if (is_one_of(name, {"instance", "getinstance", "singleton", "getsingleton"}) ||
        keeps_instance) {
      found.singleton_accessors.push_back(i);
    }
  }
  if (found.singleton_accessors.empty()) return;
  const std::set<int> read_only = read_only_classes(code);
  std::erase_if(found.singleton_accessors,
                [&](int accessor) { return read_only.contains(code.symbols[accessor].parent); });
}

}  // namespace assay::extract
