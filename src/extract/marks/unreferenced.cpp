#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "extract/marks/scanner.h"
#include "support/text.h"

namespace assay::extract {
namespace {

/// Longer names are not searched for pasted parts, and so are never called unused.
constexpr size_t kMaxNameLength = 120;

/// Libraries find these by argument-dependent lookup.
bool is_customisation_point(std::string_view name) {
  return name.starts_with("Absl") || name.starts_with("intrusive_ptr_") ||
         is_one_of(name, {"begin", "end", "swap", "get", "PrintTo", "to_json", "from_json",
                          "hash_value", "format_as", "tag_invoke", "serialize", "validate",
                          "make_error_code", "save", "load"});
}

/// An attribute, or a macro that may be one, can keep a function or have it run by the loader.
bool may_have_attribute(const Scanner& code, const SymbolTokens& span) {
  if (code.is(span.first - 1, "]") || code.is(span.first - 1, ")")) return true;
  const auto is_attribute = [](const Token& token) {
    return is_one_of(token.text, {"__attribute__", "__declspec", "[", "asm", "__unused"}) ||
           (token.text.size() > 3 && token.is_word() && is_macro_case(token.text));
  };
  return std::ranges::any_of(code.between(span.first, span.name), is_attribute) ||
         std::ranges::any_of(code.between(code.closer(span.name + 1), span.body), is_attribute);
}

bool is_candidate(const Scanner& code, const Body& body) {
  const Symbol& symbol = code.symbols[body.symbol];
  return symbol.kind == SymbolKind::kFunction && symbol.has(Symbol::kInternal) &&
         !symbol.has(Symbol::kExtern) && !symbol.has(Symbol::kMacroHead) &&
         is_identifier(symbol.name) && !is_macro_case(symbol.name) &&
         symbol.name.size() <= kMaxNameLength && !is_customisation_point(symbol.name) &&
         !code.is(code.spans[body.symbol].name - 1, "::") &&
         (symbol.parent < 0 || !code.symbols[symbol.parent].is_record()) &&
         !may_have_attribute(code, code.spans[body.symbol]);
}

/// The words that a macro might paste into a longer name.
std::unordered_set<std::string_view> pasteable_words(const Scanner& code) {
  std::unordered_set<std::string_view> words;
  std::unordered_set<std::string_view> macros;
  for (const Directive& directive : code.file.directives) {
    const auto& operands = directive.operands;
    if (directive.name != "define" || operands.empty()) continue;
    macros.insert(operands[0].text);
    for (size_t i = 1; i + 1 < operands.size(); ++i) {
      if (operands[i].is("##")) words.insert({operands[i - 1].text, operands[i + 1].text});
    }
  }
  for (size_t i = 0; i < code.file.code.size(); ++i) {
    const std::string_view name = code.at(i).text;
    if (!code.is(i + 1, "(") || (!is_macro_case(name) && !macros.contains(name))) continue;
    for (size_t k = i + 2; k < code.closer(i + 1); k = code.closer(k) + 1) {
      const bool is_whole =
          is_one_of(code.at(k - 1).text, {"(", ","}) && is_one_of(code.at(k + 1).text, {")", ","});
      if (is_whole) words.insert(code.at(k).text);
    }
  }
  return words;
}

bool may_be_pasted(std::string_view name, const std::unordered_set<std::string_view>& words) {
  for (size_t first = 0; first < name.size(); ++first) {
    for (size_t size = 3; first + size <= name.size(); ++size) {
      if (words.contains(name.substr(first, size))) return true;
    }
  }
  return false;
}

}  // namespace

void find_unreferenced_functions(const Scanner& code, CodeMarks& found) {
  // Uses in any #if branch count, and so do those in strings, as in an alias attribute.
  std::unordered_map<std::string_view, int> uses;
  std::vector<int> candidates;
  for (const Body& body : code.bodies) {
    if (!is_candidate(code, body)) continue;
    candidates.push_back(body.symbol);
    uses[code.symbols[body.symbol].name] = 0;
  }
  if (candidates.empty()) return;
  const auto count = [&](std::string_view name, int change) {
    if (const auto entry = uses.find(name); entry != uses.end()) entry->second += change;
  };
  const auto count_all = [&](std::span<const Token> tokens) {
    for (const Token& token : tokens) {
      if (token.kind == TokenKind::kIdentifier) count(token.text, 1);
      if (token.kind == TokenKind::kString) count(token.text.substr(1, token.text.size() - 2), 1);
    }
  };
  count_all(code.file.code);
  for (const Directive& directive : code.file.directives) count_all(directive.operands);
  for (const Symbol& symbol : code.symbols) {
    if (symbol.kind == SymbolKind::kFunction && symbol.has(Symbol::kInternal)) {
      count(symbol.name, -1);
    }
  }
  std::erase_if(candidates, [&](int symbol) { return uses[code.symbols[symbol].name] != 0; });
  if (candidates.empty()) return;
  const auto words = pasteable_words(code);
  std::erase_if(candidates,
                [&](int symbol) { return may_be_pasted(code.symbols[symbol].name, words); });
  found.unreferenced_functions = std::move(candidates);
}

}  // namespace assay::extract
