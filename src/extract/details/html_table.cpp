#include <algorithm>
#include <cstdlib>
#include <memory>

#include <fmt/format.h>
#include <gumbo.h>
#include <re2/re2.h>

#include "assay/error.h"
#include "extract/details/readers.h"
#include "support/text.h"

namespace assay::extract {
namespace {

using Cell = DocumentBody::Cell;

/// Gumbo recurses and slows with nesting, which cannot exceed the number of tags.
constexpr long kMaxTableTags = 5000;
constexpr size_t kMaxColumns = 32;
constexpr size_t kMaxRows = 256;

bool is_element(const GumboNode* node, GumboTag tag) {
  return node->type == GUMBO_NODE_ELEMENT && node->v.element.tag == tag;
}

/// Visits in document order; `visit` says whether to go on into the node.
void walk(const GumboNode* root, const auto& visit) {
  for (std::vector<const GumboNode*> pending{root}; !pending.empty();) {
    const GumboNode* node = pending.back();
    pending.pop_back();
    if (!visit(node) || node->type != GUMBO_NODE_ELEMENT) continue;
    const GumboVector& children = node->v.element.children;
    for (unsigned i = children.length; i > 0; --i) {
      pending.push_back(static_cast<const GumboNode*>(children.data[i - 1]));
    }
  }
}

Cell read_cell(const GumboNode* cell, int first_line) {
  std::string text;
  walk(cell, [&](const GumboNode* node) {
    text += node->type == GUMBO_NODE_TEXT ? node->v.text.text : " ";
    return true;
  });
  return {abbreviate(trim(text), kMaxCellCharacters),
          first_line + static_cast<int>(cell->v.element.start_pos.line) - 1};
}

long span_of(const GumboNode* cell, const char* name) {
  const GumboAttribute* span = gumbo_get_attribute(&cell->v.element.attributes, name);
  return span == nullptr ? 1 : std::clamp(std::strtol(span->value, nullptr, 10), 1L, kMaxTableTags);
}

/// Lays out one row. `rows_left` says for each column how far the cell above still reaches.
std::vector<Cell> read_row(const GumboNode* row, const std::vector<Cell>& above,
                           std::vector<long>& rows_left, int first_line) {
  std::vector<Cell> cells;
  const auto carry_down = [&] {
    while (cells.size() < above.size() && rows_left[cells.size()] > 0) {
      --rows_left[cells.size()];
      cells.push_back(above[cells.size()]);
    }
  };
  walk(row, [&](const GumboNode* node) {
    if (!is_element(node, GUMBO_TAG_TD) && !is_element(node, GUMBO_TAG_TH)) return true;
    carry_down();
    Cell cell = read_cell(node, first_line);
    for (long i = span_of(node, "colspan"); i > 0 && cells.size() < kMaxColumns; --i) {
      rows_left[cells.size()] = span_of(node, "rowspan") - 1;
      cells.push_back(cell);
      cell.text.clear();
    }
    return false;
  });
  carry_down();
  return cells;
}

}  // namespace

std::vector<std::vector<DocumentBody::Cell>> read_html_table(std::string_view html,
                                                             int first_line) {
  if (std::ranges::count(html, '<') > kMaxTableTags) {
    throw Error(fmt::format("the table has more than {} tags", kMaxTableTags));
  }
  // These change the parser's mode, where Gumbo can fail an assertion; no design table needs them.
  static const RE2 kModalTag("(?i)<(/?)(svg|math|select|template|frameset|isindex)");
  std::string plain(html);
  RE2::GlobalReplace(&plain, kModalTag, "<\\1span");

  GumboOptions options = kGumboDefaultOptions;
  options.max_errors = 0;
  const auto destroy = [&](GumboOutput* output) { gumbo_destroy_output(&options, output); };
  const std::unique_ptr<GumboOutput, decltype(destroy)> output(
      gumbo_parse_with_options(&options, plain.data(), plain.size()), destroy);

  std::vector<std::vector<Cell>> rows;
  std::vector<Cell> above;
  std::vector<long> rows_left(kMaxColumns);
  walk(output->root, [&](const GumboNode* node) {
    if (!is_element(node, GUMBO_TAG_TR)) return true;
    above = read_row(node, above, rows_left, first_line);
    if (!above.empty()) rows.push_back(above);
    if (rows.size() > kMaxRows)
      throw Error(fmt::format("the table has more than {} rows", kMaxRows));
    return false;
  });
  return rows;
}

}  // namespace assay::extract
