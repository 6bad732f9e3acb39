#include "report/rows_output.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "assay/error.h"
#include "report/escape.h"
#include "support/text.h"

namespace assay::report {
namespace {

using Cells = std::vector<std::string>;

constexpr size_t kMaxResultBytes = size_t{512} << 20;
/// A longer cell pushes its own row's later columns, and not every row's.
constexpr size_t kMaxPaddedWidth = 100;

std::string to_text(const Value& value) {
  if (value.type == Value::Type::kInteger) return std::to_string(value.integer);
  return value.type == Value::Type::kReal ? fmt::format("{:.15g}", value.real)
                                          : std::string(value.text);
}

std::string to_cell(const Value& value, std::string_view format) {
  if (format == "json") return to_json(value);
  if (value.type == Value::Type::kReal && format != "csv")
    return fmt::format("{:.10g}", std::round(value.real * 1e6) / 1e6);
  if (value.type != Value::Type::kText || format == "table") return to_text(value);
  return format == "csv" ? as_csv_field(value.text) : for_markdown(value.text);
}

std::string json_objects(const std::vector<Cells>& rows) {
  std::string text = "[";
  for (size_t row = 1; row < rows.size(); ++row) {
    text += row == 1 ? "\n  {" : ",\n  {";
    for (size_t column = 0; column < rows[row].size(); ++column) {
      text += fmt::format("{}{}: {}", column == 0 ? "" : ", ", rows[0][column], rows[row][column]);
    }
    text += '}';
  }
  return text + (rows.size() > 1 ? "\n]\n" : "]\n");
}

}  // namespace

std::string to_json(const Value& value) {
  if (value.type == Value::Type::kText) return json_string(to_valid_utf8(value.text));
  if (value.type == Value::Type::kNull || !std::isfinite(value.real)) return "null";
  return to_text(value);
}

std::string render_table(std::vector<Cells> rows) {
  std::vector<size_t> widths(rows.front().size());
  for (Cells& row : rows) {
    for (size_t column = 0; column < row.size(); ++column) {
      row[column] = for_terminal(row[column]);
      widths[column] =
          std::max(widths[column], std::min(display_width(row[column]), kMaxPaddedWidth));
    }
  }
  Cells rule;
  for (const size_t width : widths) rule.emplace_back(width, '-');
  rows.insert(rows.begin() + 1, rule);
  std::string text;
  for (const Cells& row : rows) {
    std::string line;
    for (size_t column = 0; column < row.size(); ++column)
      line += pad_to_width(row[column], widths[column]) + "  ";
    text.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

std::string markdown_row(const Cells& cells) { return "| " + join(cells, " | ") + " |\n"; }

std::string render_rows(store::Statement& statement, std::string_view format) {
  std::vector<Cells> rows(1);
  for (int column = 0; column < statement.column_count(); ++column) {
    const std::string_view name = statement.column_name(column);
    rows[0].push_back(to_cell(name.empty() ? "?" : name, format));
  }
  for (size_t bytes = 0; statement.step();) {
    Cells& row = rows.emplace_back();
    row.reserve(rows[0].size());
    for (int column = 0; column < statement.column_count(); ++column) {
      bytes +=
          row.emplace_back(to_cell(statement.value(column), format)).size() + sizeof(std::string);
    }
    if ((bytes += sizeof(Cells)) > kMaxResultBytes) {
      throw Error(fmt::format("the result is larger than the limit of {} MiB; add a LIMIT",
                              kMaxResultBytes >> 20));
    }
  }
  if (format == "json") return json_objects(rows);
  if (format == "table") return render_table(std::move(rows));
  if (format == "markdown") rows.insert(rows.begin() + 1, Cells(rows[0].size(), "---"));
  std::string text;
  for (const Cells& row : rows) text += format == "csv" ? join(row, ",") + '\n' : markdown_row(row);
  return text;
}

}  // namespace assay::report
