#include <algorithm>
#include <tuple>

#include "analyze/clones/repeats.h"
#include "analyze/passes.h"
#include "model/clone_units.h"
#include "model/cpp_structure.h"
#include "tables/clones.h"

namespace assay::analyze {
namespace {

/// Where an element of the searched text came from.
struct Origin {
  FileId file = 0;
  const CloneUnit* unit = nullptr;
  const Symbol* function = nullptr;
};

struct Statements {
  std::vector<Element> elements;
  std::vector<Origin> origins;
  std::vector<int> lines_before{0};  ///< The code lines of all earlier elements.

  void add(Element element, Origin origin) {
    elements.push_back(element);
    origins.push_back(origin);
    lines_before.push_back(lines_before.back() + (origin.unit ? origin.unit->code_lines : 0));
  }
};

void add_file(const File& file, FileId id, Statements& statements) {
  const std::vector<Symbol>& symbols = file.facts.cpp->symbols;
  auto function = symbols.begin();
  for (const CloneUnit& unit : file.facts.clones->units) {
    function = std::find_if(function, symbols.end(), [&](const Symbol& symbol) {
      return symbol.is_callable() && symbol.has(Symbol::kDefinition) &&
             symbol.end_line >= unit.line;
    });
    if (function == symbols.end()) break;
    statements.add({unit.hash, unit.weight}, {id, &unit, &*function});
  }
  statements.add({.ends_text = true}, {});
}

Statements gather_statements(const Tree& tree) {
  Statements statements;
  size_t most = 0;
  for (const File& file : tree.files)
    most += file.facts.clones ? file.facts.clones->units.size() + 1 : 0;
  statements.elements.reserve(most);
  statements.origins.reserve(most);
  for (FileId id = 0; id < tree.files.size(); ++id) {
    const File& file = tree.files[id];
    if (file.facts.clones && (file.role == Role::kSource || file.role == Role::kTest)) {
      add_file(file, id, statements);
    }
  }
  return statements;
}

/// A clone that starts with the last statement or two of a function is placed at the next one.
uint32_t named_start(const Statements& statements, uint32_t start, uint32_t length) {
  const Symbol* function = statements.origins[start + std::min(length / 2, 2U)].function;
  while (statements.origins[start].function != function) ++start;
  return start;
}

/// Counts each statement as redundant once, however many clone classes cover it.
class RedundancyCounter {
 public:
  explicit RedundancyCounter(const Statements& statements)
      : statements_(statements), counted_until_(statements.elements.size()) {}

  bool is_counted(uint32_t position) const { return counted_until_[position] > position; }

  int count(uint32_t start, uint32_t length) {
    int lines = 0;
    const uint32_t end = start + length;
    for (uint32_t i = start; i < end;) {
      const uint32_t next = std::max(counted_until_[i], i + 1);
      if (!is_counted(i)) lines += statements_.origins[i].unit->code_lines;
      counted_until_[i] = std::max(counted_until_[i], end);
      i = next;
    }
    return lines;
  }

 private:
  const Statements& statements_;
  std::vector<uint32_t> counted_until_;
};

}  // namespace

void analyze_clones(Context& context, Rows& rows) {
  const config::Setting& settings = context.config["clones"];
  const auto limit = [&](std::string_view key) {
    return static_cast<uint32_t>(std::clamp(settings[key].number_or(1), 1.0, 1000.0));
  };
  const Statements statements = gather_statements(context.tree);
  RedundancyCounter redundancy(statements);
  // Names rank before paths, so that moving a file does not turn an original into a copy.
  const auto rank = [&](uint32_t start) {
    const Origin& origin = statements.origins[start];
    return std::tuple(context.tree.files[origin.file].role, redundancy.is_counted(start),
                      std::string_view(origin.function->qualified_name), start);
  };
  int class_id = 0;
  for (Repeat& repeat :
       find_repeats(statements.elements, {limit("min_statements"), limit("min_tokens")})) {
    std::ranges::sort(repeat.starts, {}, rank);
    std::optional<size_t> original;
    for (const uint32_t start : repeat.starts) {
      const uint32_t end = start + repeat.length;

      const Origin& first = statements.origins[named_start(statements, start, repeat.length)];
      const size_t row = rows.add(
          table::Clone{.class_id = class_id,
                       .line = first.unit->line,
                       .end_line = statements.origins[end - 1].unit->end_line,
                       .symbol = first.function->qualified_name,
                       .statements = repeat.length,
                       .code_lines = statements.lines_before[end] - statements.lines_before[start],
                       .redundant_lines = original ? redundancy.count(start, repeat.length) : 0,
                       .original = original,
                       .file_id = first.file});
      if (!original) original = row;
    }
    ++class_id;
  }
}

}  // namespace assay::analyze
