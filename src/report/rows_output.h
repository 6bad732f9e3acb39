#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "store/database.h"

namespace assay::report {

/// Aligned columns for a terminal; the first row is the head. The cells are made terminal-safe.
std::string render_table(std::vector<std::vector<std::string>> rows);
/// A row of a Markdown table, from cells that are already escaped.
std::string markdown_row(const std::vector<std::string>& cells);
/// Steps through the statement. The format is table, csv, json or markdown. Throws Error if the
/// result passes the limit of its size.
std::string render_rows(store::Statement& statement, std::string_view format);
/// One value of a row as JSON.
std::string to_json(const Value& value);

}  // namespace assay::report
