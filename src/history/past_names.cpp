#include "history/past_names.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include <re2/re2.h>

#include "assay/error.h"
#include "extract/cpp/parser.h"
#include "model/language.h"
#include "support/string_map.h"
#include "support/text.h"

namespace assay::history {
namespace {

constexpr int kOptionKind = -1;

/// Dice's coefficient over the names' words.
double likeness(std::string_view a, std::string_view b) {
  const std::vector<std::string> ours = name_words(a);
  const std::vector<std::string> theirs = name_words(b);
  const auto shared = std::ranges::count_if(
      ours, [&](const std::string& word) { return std::ranges::count(theirs, word) > 0; });
  return 2.0 * static_cast<double>(shared) / static_cast<double>(ours.size() + theirs.size());
}

}  // namespace

void for_each_code_word(std::string_view text, const std::function<void(std::string_view)>& visit) {
  for (size_t at = 0; at < text.size();) {
    const size_t start = at;
    if (is_word_char(text[at])) {
      while (at < text.size() && is_word_char(text[at])) ++at;
      visit(text.substr(start, at - start));
    } else if (text[at] == '/' && text.substr(at, 2) == "//") {
      at = text.find('\n', at);
    } else if (text[at] == '/' && text.substr(at, 2) == "/*") {
      at = text.find("*/", at + 2);
    } else {
      ++at;
    }
  }
}

bool uses_name(std::string_view text, std::string_view name) {
  if (!contains(text, name)) return false;
  bool is_used = false;
  for_each_code_word(text, [&](std::string_view word) { is_used = is_used || word == name; });
  return is_used;
}

std::vector<Declaration> declarations_in(std::string_view path, std::string_view text) {
  static const RE2 option(R"((?im)^\s*\w*option\s*\(\s*(\w+))", RE2::Latin1);
  std::vector<Declaration> declarations;
  if (language_of(path) == Language::kCMake) {
    re2::StringPiece rest(text);
    for (std::string name; RE2::FindAndConsume(&rest, option, &name);) {
      declarations.push_back({name, kOptionKind});
    }
    return declarations;
  }
  try {
    const std::vector<extract::TokenizedFile> files =
        extract::tokenize(std::array{without_bom(text)});
    for (Symbol& symbol : extract::parse_structure(files.front()).structure.symbols) {
      if (symbol.has(Symbol::kConstructor) || symbol.has(Symbol::kMacroHead)) continue;
      // Options, columns and locals are named like any snake_case variable.
      const bool is_data =
          symbol.kind == SymbolKind::kField || symbol.kind == SymbolKind::kVariable;
      if (is_data && symbol.name == to_lower(symbol.name)) continue;
      declarations.push_back({std::move(symbol.name), static_cast<int>(symbol.kind)});
    }
  } catch (const Error&) {
    return {};  // A version that is past a limit of the parser proves nothing.
  }
  return declarations;
}

std::string new_name_of(std::string_view name, const std::vector<Declaration>& before,
                        const std::vector<Declaration>& after) {
  const auto removed = std::ranges::find(before, name, &Declaration::name);
  if (removed == before.end()) return {};
  StringSet old_names;
  for (const Declaration& declaration : before) old_names.insert(declaration.name);
  // One that takes the removed one's place is new there, even if the file had its name before.
  if (removed != before.begin()) {
    const auto previous = std::ranges::find(after, std::prev(removed)->name, &Declaration::name);
    const bool is_followed = previous != after.end() && std::next(previous) != after.end();
    if (is_followed && (std::next(removed) == before.end() ||
                        std::next(removed)->name != std::next(previous)->name)) {
      old_names.erase(std::next(previous)->name);
    }
  }
  std::string best;
  std::pair<double, ptrdiff_t> best_rank;
  bool is_tied = false;
  for (const auto& [added, kind] : after) {
    if (kind != removed->kind || added == best || old_names.contains(added)) continue;
    const std::pair rank(likeness(name, added), -std::abs(std::ssize(name) - std::ssize(added)));
    if (rank.first < 0.5 || (!best.empty() && rank < best_rank)) continue;
    is_tied = !best.empty() && rank == best_rank;
    best = added;
    best_rank = rank;
  }
  return is_tied ? "" : best;
}

}  // namespace assay::history
