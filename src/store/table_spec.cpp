#include "store/table_spec.h"

#include <algorithm>

#include <fmt/format.h>
#include <re2/re2.h>

#include "assay/error.h"
#include "support/text.h"

namespace assay::store {
namespace {

bool read_head(const std::string& line, TableSpec& table) {
  static const RE2 head(
      R"(FACTS (\w+) OF (revision|blob)( UNSHARED)?(?: KEY \(([^)]+)\))?(?: VIEW (\w+)( CROSS)?)? \()");
  std::string owner;
  std::string unshared;
  std::string key;
  std::string cross;
  if (!RE2::FullMatch(line, head, &table.name, &owner, &unshared, &key, &table.view, &cross))
    return false;
  table.is_per_blob = owner == "blob";
  table.is_shared = !table.is_per_blob && unshared.empty();
  table.is_scanned_first = !cross.empty();
  if (!key.empty()) table.key = key;
  return true;
}

bool read_columns(std::string_view line, TableSpec& table) {
  static const RE2 computed(R"((\w+) = (.+),)");
  static const RE2 stored(
      R"( *(\w+) (?:(INTEGER|REAL|TEXT)|REFERENCES (\w+))( NOT NULL)?(?: AS (\w+))?,)");
  const size_t dashes = std::min(line.find("-- "), line.size());
  const std::string code(trim(line.substr(0, dashes)));
  TableSpec::Column column{.doc = std::string(line.substr(std::min(dashes + 3, line.size())))};
  if (RE2::FullMatch(code, computed, &column.shown_as, &column.expression)) {
    table.shown.push_back(column);
    return !column.doc.empty();
  }
  re2::StringPiece rest(code);
  std::string required;
  while (RE2::Consume(&rest, stored, &column.name, &column.type, &column.references, &required,
                      &column.shown_as)) {
    if (column.type.empty()) column.type = "INTEGER";
    if (column.shown_as.empty()) column.shown_as = column.name;
    column.is_required = !required.empty();
    column.expression = table.name + "." + column.name;
    table.stored.push_back(column);
    if (!column.doc.empty()) table.shown.push_back(column);
  }
  return rest.empty();
}

/// A reference is joined, under its column's name, if the view reads through it.
std::string joins_of(const TableSpec& table) {
  std::string reads = table.filter;
  for (const TableSpec::Column& column : table.shown) reads += " " + column.expression;
  std::string inner;
  std::string outer;
  for (const TableSpec::Column& column : table.stored) {
    if (column.references.empty() || !RE2::PartialMatch(reads, R"(\b)" + column.name + R"(\.)"))
      continue;
    const char* kind = table.is_scanned_first ? "CROSS " : "";
    (column.is_required ? inner : outer) += fmt::format(
        "\n{0}JOIN {1} AS {2} ON {2}.revision_id = {3}.revision_id AND {2}.seq = {3}.{2}",
        column.is_required ? kind : "LEFT ", column.references, column.name, table.name);
  }
  return inner + outer;
}

std::string view_of(const TableSpec& table) {
  std::string sql = fmt::format("CREATE VIEW {} AS SELECT\n", table.view);
  for (const TableSpec::Column& column : table.shown) {
    sql += fmt::format("  {} AS {}{} -- {}\n", column.expression, column.shown_as,
                       &column == &table.shown.back() ? "" : ",", column.doc);
  }
  sql += table.is_per_blob
             ? fmt::format("FROM file JOIN {0} ON {0}.blob_id = file.blob\nWHERE file", table.name)
             : fmt::format("FROM {0}{1}\nWHERE {0}", table.name, joins_of(table));
  return sql + fmt::format(".revision_id = (SELECT id FROM shown_revision){};\n",
                           table.filter.empty() ? "" : " AND (" + table.filter + ")");
}

}  // namespace

std::string TableSpec::column_list() const {
  std::vector<std::string> names;
  for (const Column& column : stored) names.push_back(column.name);
  return join(names, ", ");
}

std::string TableSpec::definition() const {
  std::vector<Column> columns = stored;
  columns.push_back({.name = "seq", .type = "INTEGER", .is_required = true});
  // With the key anywhere but first, SQLite 3.40's integrity check reports NULLs that are not
  // there.
  const std::string key_list = ", " + key + ",";
  std::ranges::stable_sort(
      columns, {}, [&](const Column& column) { return key_list.find(", " + column.name + ","); });
  std::string sql = fmt::format("({} INTEGER NOT NULL", owner());
  for (const Column& column : columns)
    sql +=
        fmt::format(", {} {}{}", column.name, column.type, column.is_required ? " NOT NULL" : "");
  return sql + fmt::format(", PRIMARY KEY ({}, {})) WITHOUT ROWID", owner(), key);
}

SchemaFile parse_schema_file(std::string_view text) {
  static const RE2 end(R"(\)(?: WHERE (.+))?;)");
  SchemaFile file;
  TableSpec* open = nullptr;
  int number = 0;
  for (const std::string_view line : split_lines(text)) {
    ++number;
    bool is_read = true;
    if (line.starts_with("FACTS ")) {
      is_read = open == nullptr;
      open = &file.tables.emplace_back();
      is_read = is_read && read_head(std::string(line), *open);
    } else if (open == nullptr) {
      file.sql.append(line).push_back('\n');
    } else if (RE2::FullMatch(std::string(line), end, &open->filter)) {
      // The view comes first, under the declaration's comment.
      if (!open->view.empty()) file.sql += view_of(*open);
      file.sql +=
          fmt::format("CREATE TABLE IF NOT EXISTS {} {};\n", open->name, open->definition());
      open = nullptr;
    } else {
      is_read = read_columns(line, *open);
    }
    if (!is_read) throw Error(fmt::format("line {} is no part of a declaration: {}", number, line));
  }
  if (open != nullptr) throw Error(fmt::format("the declaration of {} has no end", open->name));
  return file;
}

}  // namespace assay::store
