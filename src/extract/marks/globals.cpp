#include <algorithm>
#include <map>

#include "extract/marks/scanner.h"
#include "support/text.h"

namespace assay::extract {
namespace {

/// Locks guard state rather than hold it, and device memory is not the host program's state.
bool is_exempt_type(std::span<const Token> head) {
  return std::ranges::any_of(head, [](const Token& token) {
    const std::string word = to_lower(token.text);
    return contains(word, "mutex") || contains(word, "thread_local") ||
           contains(word, "thread_specific") || contains(word, "threadlocal") ||
           is_one_of(word, {"once_flag", "__thread", "__shared__", "__device__", "__constant__",
                            "sig_atomic_t"});
  });
}

bool is_written_at(const Scanner& code, size_t position) {
  size_t next = position + 1;
  if (code.is(next, "[")) next = code.closer(next) + 1;
  if (code.is(next, ".")) {
    if (is_one_of(code.at(next + 1).text,
                  {"push_back", "emplace_back", "emplace", "insert", "erase", "clear", "reset",
                   "resize", "store", "exchange", "fetch_add", "fetch_sub", "push", "assign"})) {
      return true;
    }
    next += 2;
  }
  return is_one_of(code.at(next).text, {"=", "+=", "-=", "*=", "|=", "&=", "^=", "++", "--"}) ||
         is_one_of(code.at(position - 1).text, {"++", "--"});
}

/// Whether the name at `position` is that of a new local variable or parameter.
bool is_declared_at(const Scanner& code, size_t position) {
  size_t before = position - 1;
  if (is_one_of(code.at(before).text, {"*", "&"})) --before;
  const Token& type = code.at(before);
  return (type.is_word() && !is_one_of(type.text, {"return", "else", "do", "delete", "case"})) ||
         (type.is(">") && is_one_of(code.at(position + 1).text, {"=", ";", "(", "{"}));
}

/// What is set up once and then only read does not change behind anybody's back.
bool is_set_up(const Symbol& function) {
  return function.has(Symbol::kMacroHead) ||
         std::ranges::any_of(name_words(function.name), [](const std::string& word) {
           return word.starts_with("init") ||
                  is_one_of(word, {"main", "once", "create", "bind", "load", "setup", "register"});
         });
}

struct Global {
  const Symbol* symbol = nullptr;
  const Body* hidden_in = nullptr;
  const Body* last_writer = nullptr;
  const Body* first_writer = nullptr;
  int writers = 0;
};

std::map<std::string_view, Global> mutable_variables(const Scanner& code) {
  std::map<std::string_view, Global> globals;
  for (size_t i = 0; i < code.symbols.size(); ++i) {
    const Symbol& symbol = code.symbols[i];
    if (symbol.kind != SymbolKind::kVariable || symbol.has(Symbol::kThreadLocal)) continue;
    if (symbol.has(Symbol::kExtern) || code.at(code.spans[i].name).is_disabled) continue;
    if (symbol.parent >= 0 && code.symbols[symbol.parent].kind != SymbolKind::kNamespace) continue;
    if (symbol.has(Symbol::kConst)) continue;
    if (is_exempt_type(code.between(code.spans[i].first, code.spans[i].name))) continue;
    globals.try_emplace(symbol.name, Global{&symbol});
  }
  return globals;
}

}  // namespace

// A variable that no function writes is a constant in all but name, or a registration's dummy.
void find_mutable_globals(const Scanner& code, CodeMarks& found) {
  auto globals = mutable_variables(code);
  if (globals.empty()) return;
  for (const Body& body : code.bodies) {
    for (size_t i = code.spans[body.symbol].name; i < body.end; ++i) {
      const Token& token = code.file.code[i];
      if (token.kind != TokenKind::kIdentifier || token.is_disabled) continue;
      const auto entry = globals.find(token.text);
      if (entry == globals.end() || is_one_of(code.at(i - 1).text, {".", "->"})) continue;
      Global& global = entry->second;
      if (is_declared_at(code, i)) global.hidden_in = &body;
      if (global.hidden_in == &body || global.last_writer == &body) continue;
      if (token.line < global.symbol->line || !is_written_at(code, i)) continue;
      global.last_writer = &body;
      if (is_set_up(code.symbols[body.symbol])) continue;
      if (global.writers++ == 0) global.first_writer = &body;
    }
  }
  for (const auto& [name, global] : globals) {
    if (global.writers == 0) continue;
    found.marks.push_back({CodeMark::Kind::kMutableGlobal, global.symbol->line,
                           global.symbol->qualified_name,
                           code.symbols[global.first_writer->symbol].name, global.writers});
  }
}

}  // namespace assay::extract
