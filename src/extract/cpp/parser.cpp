#include "extract/cpp/parser.h"

#include <algorithm>
#include <numeric>

#include "extract/cpp/branches.h"
#include "extract/cpp/dialects.h"
#include "extract/cpp/measures.h"
#include "extract/cpp/scope_parser.h"
#include "support/string_map.h"
#include "support/text.h"

namespace assay::extract {
namespace {

/// How often a file is read, each time with other #if branches where they exclude each other.
constexpr int kMostReadings = 12;

void add_declarations(const TokenizedFile& file, ParsedFile& parsed, FactBudget& budget) {
  const Branches branches(file);
  SymbolTable table(parsed, budget);
  std::vector<bool> seen(file.code.size());
  for (int count = 0; count < kMostReadings; ++count) {
    std::vector<uint32_t> positions = branches.choose(seen);
    if (std::all_of(positions.begin(), positions.end(), [&](uint32_t at) { return seen[at]; })) {
      return;
    }
    const bool is_whole = positions.size() == file.code.size();
    for (const uint32_t at : positions) seen[at] = true;

    const Reading reading(file, std::move(positions));
    if (count == 0 && !reading.braces_balance()) parsed.problem = "its braces do not balance";
    size_t added = parsed.spans.size();
    ScopeParser(reading, table).parse_members(0, reading.size(), {});
    if (is_whole) {
      parsed.after = reading.pairs().after;
      return;
    }
    // Branches inside a function are not worth another reading.
    for (; added < parsed.spans.size(); ++added) {
      const SymbolTokens& span = parsed.spans[added];
      if (parsed.structure.symbols[added].is_callable() &&
          file.code[span.name].guard == file.code[span.end - 1].guard) {
        std::fill(seen.begin() + span.body, seen.begin() + span.end, true);
      }
    }
  }
}

void add_include(const Directive& directive, CppStructure& structure) {
  const std::vector<Token>& operands = directive.operands;
  Include include = {
      .line = directive.line, .angled = operands[0].is("<"), .guard = directive.guard};
  if (include.angled) {
    const auto close = std::find_if(operands.begin(), operands.end(),
                                    [](const Token& token) { return token.is(">"); });
    if (close == operands.end()) return;
    include.spelling = trim({operands[0].text.data() + 1, close->text.data()});
  } else if (const std::string_view text = operands[0].text; text.starts_with('"')) {
    include.spelling = text.substr(1, text.find('"', 1) - 1);
  }
  if (!include.spelling.empty()) structure.includes.push_back(std::move(include));
}

void add_macro(const Directive& directive, ParsedFile& parsed) {
  const std::span<const Token> operands = directive.operands;
  const std::string_view name = operands[0].text;
  Symbol macro = {.kind = SymbolKind::kMacro,
                  .flags = Symbol::kDefinition,
                  .name = std::string(name),
                  .qualified_name = std::string(name),
                  .first_line = directive.line,
                  .line = operands[0].line,
                  .end_line = directive.end_line,
                  .guard = directive.guard};
  if (operands.size() > 1 && operands[1].is("(") && operands[0].touches(operands[1])) {
    for (const auto parameter :
         split_arguments(operands.subspan(2, closing_bracket(operands, 1) - 2))) {
      macro.parameters.push_back(spell(parameter));
    }
  }
  parsed.structure.symbols.push_back(std::move(macro));
  parsed.spans.emplace_back();
}

void add_directives(const TokenizedFile& file, ParsedFile& parsed, FactBudget& budget) {
  for (const Directive& directive : file.directives) {
    if (directive.operands.empty() || directive.operands[0].is_disabled) continue;
    budget.add(file.guards[directive.guard].size());
    if (is_one_of(directive.name, {"include", "include_next", "import"})) {
      add_include(directive, parsed.structure);
    } else if (directive.name == "define" && directive.operands[0].is_word() &&
               !directive.is_include_guard) {
      add_macro(directive, parsed);
    }
  }
}

/// Sorts by first line, keeping each symbol after its parent.
void sort_symbols(ParsedFile& parsed) {
  std::vector<Symbol>& symbols = parsed.structure.symbols;
  std::vector<int> lines;
  lines.reserve(symbols.size());
  for (const Symbol& symbol : symbols) {
    const int parent_line = symbol.parent < 0 ? 0 : lines[static_cast<size_t>(symbol.parent)];
    lines.push_back(std::max(symbol.first_line, parent_line));
  }
  if (std::is_sorted(lines.begin(), lines.end())) return;
  std::vector<size_t> order(symbols.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](size_t left, size_t right) {
    return std::pair(lines[left], left) < std::pair(lines[right], right);
  });

  std::vector<int> moved_to(symbols.size());
  std::vector<Symbol> sorted;
  std::vector<SymbolTokens> spans;
  for (const size_t from : order) {
    moved_to[from] = static_cast<int>(sorted.size());
    Symbol& symbol = sorted.emplace_back(std::move(symbols[from]));
    if (symbol.parent >= 0) symbol.parent = moved_to[static_cast<size_t>(symbol.parent)];
    spans.push_back(parsed.spans[from]);
  }
  symbols = std::move(sorted);
  parsed.spans = std::move(spans);
}

std::string distinct_identifiers(const TokenizedFile& file) {
  ViewSet distinct(std::min<size_t>(file.code.size() / 3, 4096));
  const auto collect = [&](const std::vector<Token>& tokens) {
    for (const Token& token : tokens) {
      if (token.kind == TokenKind::kIdentifier) distinct.insert(token.text);
    }
  };
  collect(file.code);
  for (const Directive& directive : file.directives) collect(directive.operands);
  // The first bytes, as a number, settle most comparisons.
  std::vector<std::pair<uint64_t, std::string_view>> sorted;
  sorted.reserve(distinct.size());
  for (const std::string_view identifier : distinct) {
    uint64_t head = 0;
    for (size_t at = 0; at < sizeof head; ++at)
      head = head << 8 | (at < identifier.size() ? static_cast<uint8_t>(identifier[at]) : 0U);
    sorted.emplace_back(head, identifier);
  }
  std::sort(sorted.begin(), sorted.end());
  std::string text;
  for (const auto& [head, identifier] : sorted) text.append(identifier).push_back(' ');
  return text;
}

}  // namespace

ParsedFile parse_structure(const TokenizedFile& file) {
  ParsedFile parsed;
  parsed.structure.guards = file.guards;
  parsed.structure.identifiers = distinct_identifiers(file);
  FactBudget budget;
  add_declarations(file, parsed, budget);
  add_directives(file, parsed, budget);
  sort_symbols(parsed);
  measure(file, parsed);
  mark_device_code(file, parsed);
  return parsed;
}

}  // namespace assay::extract
