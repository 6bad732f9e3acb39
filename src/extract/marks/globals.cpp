#include <algorithm>
#include <map>
#include <set>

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

/// What is only read between its set-up and its tear-down does not change behind anybody's back,
/// and a hook for tests changes nothing in the product.
bool is_set_up(const Symbol& function) {
  return function.has(Symbol::kMacroHead) ||
         std::ranges::any_of(name_words(function.name), [](const std::string& word) {
           return word.starts_with("init") ||
                  is_one_of(word, {"main",    "once",     "create",  "bind",     "load",
                                   "setup",   "register", "prepare", "deinit",   "uninit",
                                   "unload",  "release",  "destroy", "shutdown", "teardown",
                                   "cleanup", "finalize", "test",    "testing",  "fuzzing"});
         });
}

/// Whether the function reads the command line or installs a signal handler, both of which belong
/// to the whole process.
bool sets_up_process(const Scanner& code, const Body& body) {
  return has_token(code.between(code.spans[body.symbol].name, body.open), "argc") ||
         has_token(code.between(body.open, body.end), "sigaction");
}

/// Whether the file has entry points for Java or MATLAB, which have nowhere else to keep state.
bool is_called_without_context(const Scanner& code) {
  return contains(code.file.source, "JNIEXPORT") || contains(code.file.source, "mexFunction");
}

/// The last argument of each `pthread_once` and `call_once`.
std::set<std::string_view> functions_run_once(const Scanner& code) {
  std::set<std::string_view> names;
  for (size_t i = 0; i < code.file.code.size(); ++i) {
    if (!is_one_of(code.at(i).text, {"pthread_once", "call_once"})) continue;
    names.insert(code.at(code.closer(i + 1) - 1).text);
  }
  return names;
}

/// The variable that the condition opening at `open` finds unset: `!x`, `x == nullptr`,
/// `x.empty()`.
std::string_view tested_as_unset(const Scanner& code, size_t open) {
  const size_t close = code.closer(open);
  if (code.is(open + 1, "!")) return close == open + 3 ? code.at(open + 2).text : "";
  const size_t next = code.is(open + 2, "[") ? code.closer(open + 2) + 1 : open + 2;
  const bool is_null = close == next + 2 && code.is(next, "==") &&
                       is_one_of(code.at(next + 1).text, {"nullptr", "NULL"});
  const bool is_empty = close == next + 4 && code.is(next + 1, "empty");
  return is_null || is_empty ? code.at(open + 1).text : "";
}

struct Global {
  const Symbol* symbol = nullptr;
  const Body* hidden_in = nullptr;
  const Body* last_writer = nullptr;
  const Body* first_writer = nullptr;
  int writers = 0;
};

using Globals = std::map<std::string_view, Global>;

/// Where the code that starts at `position` ends, if it runs only once: a `call_once`, or a branch
/// that fills a global on its first use. Else 0.
size_t end_of_first_use(const Scanner& code, size_t position, const Globals& globals) {
  if (!code.is(position + 1, "(")) return 0;
  const size_t close = code.closer(position + 1);
  if (code.is(position, "call_once")) return close;
  if (!code.is(position, "if") || !globals.contains(tested_as_unset(code, position + 1))) return 0;
  return code.is(close + 1, "{") ? code.closer(close + 1) : close + 2;
}

Globals mutable_variables(const Scanner& code) {
  Globals globals;
  for (size_t i = 0; i < code.symbols.size(); ++i) {
    const Symbol& symbol = code.symbols[i];
    if (symbol.kind != SymbolKind::kVariable || symbol.has(Symbol::kThreadLocal)) continue;
    if (symbol.has(Symbol::kExtern) || code.at(code.spans[i].name).is_disabled) continue;
    if (symbol.parent >= 0 && code.symbols[symbol.parent].kind != SymbolKind::kNamespace) continue;
    if (symbol.has(Symbol::kConst)) continue;
    if (is_exempt_type(code.between(code.spans[i].first, code.spans[i].name))) continue;
    globals.try_emplace(symbol.name, Global{&symbol});
  }
  // A fallback for compilers without thread_local stands in for a per-thread variable.
  for (const Symbol& symbol : code.symbols) {
    if (symbol.has(Symbol::kThreadLocal)) globals.erase(symbol.name);
  }
  return globals;
}

}  // namespace

// A variable that no function writes is a constant in all but name, or a registration's dummy.
void find_mutable_globals(const Scanner& code, CodeMarks& found) {
  if (is_device_language(code.file.language)) return;  // A shader has no other way to its memory.
  auto globals = mutable_variables(code);
  if (globals.empty() || is_called_without_context(code)) return;
  const auto run_once = functions_run_once(code);
  for (const Body& body : code.bodies) {
    if (sets_up_process(code, body) || run_once.contains(code.symbols[body.symbol].name)) continue;
    size_t first_use_end = 0;
    for (size_t i = code.spans[body.symbol].name; i < body.end; ++i) {
      const Token& token = code.file.code[i];
      first_use_end = std::max(first_use_end, end_of_first_use(code, i, globals));
      if (token.kind != TokenKind::kIdentifier || token.is_disabled) continue;
      const auto entry = globals.find(token.text);
      if (entry == globals.end() || is_one_of(code.at(i - 1).text, {".", "->"})) continue;
      Global& global = entry->second;
      if (is_declared_at(code, i)) global.hidden_in = &body;
      if (global.hidden_in == &body || global.last_writer == &body) continue;
      if (i < first_use_end || token.line < global.symbol->line || !is_written_at(code, i))
        continue;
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
