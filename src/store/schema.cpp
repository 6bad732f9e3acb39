#include "store/schema.h"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "store/shared_rows.h"
#include "support/resources.h"
#include "support/string_map.h"
#include "support/text.h"

namespace assay::store {
namespace {

using ColumnNames = std::set<std::string, std::less<>>;

const std::string& schema_digest() {
  static const std::string digest = hex_digest(declared_schema().sql);
  return digest;
}

std::vector<std::string_view> declared_views() {
  constexpr std::string_view kCreateView = "CREATE VIEW ";
  std::vector<std::string_view> names;
  for (std::string_view line : split_lines(declared_schema().sql)) {
    if (!line.starts_with(kCreateView)) continue;
    line.remove_prefix(kCreateView.size());
    names.push_back(line.substr(0, line.find_first_of(" (")));
  }
  return names;
}

/// None if the view is missing, or rests on a table that is.
ColumnNames columns_of_view(const Database& database, std::string_view view) {
  ColumnNames names;
  try {
    const Statement all = database.prepare(fmt::format("SELECT * FROM {}", view));
    for (int column = 0; column < all.column_count(); ++column)
      names.emplace(all.column_name(column));
  } catch (const SqlError&) {
    return {};
  }
  return names;
}

void add_columns(const Database& database) {
  const Database wanted(":memory:", Database::Mode::kWrite);
  wanted.execute(declared_schema().sql);
  Statement present = database.prepare("SELECT name FROM pragma_table_info(?)");
  Statement column = wanted.prepare("SELECT name, type, dflt_value FROM pragma_table_info(?)");
  std::vector<std::pair<std::string, std::string>> lacking;
  for (auto table = wanted.query("SELECT name FROM sqlite_master WHERE type = 'table'");
       table.step();) {
    const std::string name = table.text(0);
    ColumnNames names;
    for (present.with(name); present.step();) names.insert(present.text(0));
    if (names.empty()) lacking.emplace_back(name, "");
    for (column.with(name); !names.empty() && column.step();) {
      if (names.contains(column.text(0))) continue;
      database.execute(fmt::format("ALTER TABLE {} ADD COLUMN {} {} DEFAULT {}", name,
                                   column.text(0), column.text(1),
                                   column.is_null(2) ? "NULL" : column.text(2)));
      lacking.emplace_back(name, column.text(0));
    }
  }
  database.execute(declared_schema().sql);
  for (const auto& [table, field] : lacking) {
    if (declared_table(table) == nullptr) continue;
    database.run("INSERT OR IGNORE INTO missing_fact SELECT id, ?, coalesce(?, '') FROM revision",
                 table, field);
  }
}

/// A revision lacks a new view, or a view's new columns, if the view reads anything that it lacks.
void record_missing_views(const Database& database,
                          const std::map<std::string_view, ColumnNames>& earlier) {
  Statement record = database.prepare(
      "INSERT OR IGNORE INTO missing_fact SELECT revision_id, ?, coalesce(?, '') FROM missing_fact"
      " WHERE name = ? AND field IN ('', ?)");
  for (const auto& [view, before] : earlier) {
    ColumnNames added = before.empty() ? ColumnNames{""} : columns_of_view(database, view);
    std::erase_if(added, [&known = before](const auto& name) { return known.contains(name); });
    if (added.empty()) continue;
    for (const Read& read : database.reads_of(fmt::format("SELECT * FROM {}", view))) {
      if (declared_table(read.table) == nullptr) continue;
      for (const std::string& field : added)
        record.with(view, field, read.table, read.column).step();
    }
  }
}

}  // namespace

const SchemaFile& declared_schema() {
  static const SchemaFile schema = [] {
    std::string text;
    for (const Resource& file : resources_under("queries/schema"))
      text.append(file.content) += '\n';
    SchemaFile all = parse_schema_file(text);
    for (const TableSpec& table : all.tables) {
      if (table.is_shared) all.sql += shared_table_sql(table);
    }
    return all;
  }();
  return schema;
}

const TableSpec* declared_table(std::string_view name) {
  const std::vector<TableSpec>& tables = declared_schema().tables;
  const auto found = std::ranges::find(tables, name, &TableSpec::name);
  return found != tables.end() ? &*found : nullptr;
}

const std::vector<const TableSpec*>& tables_in_reference_order() {
  static const std::vector<const TableSpec*> order = [] {
    std::vector<const TableSpec*> tables;
    std::set<const TableSpec*> entered;
    const auto enter = [&](const TableSpec* table, const auto& self) -> void {
      if (table == nullptr || !entered.insert(table).second) return;
      for (const TableSpec::Column& column : table->stored) {
        if (!column.references.empty()) self(declared_table(column.references), self);
      }
      tables.push_back(table);
    };
    for (const TableSpec& table : declared_schema().tables) enter(&table, enter);
    return tables;
  }();
  return order;
}

bool has_current_schema(const Database& database) {
  StringSet tables;
  for (auto row = database.query("SELECT name FROM sqlite_master WHERE type = 'table'");
       row.step();)
    tables.insert(row.text(0));
  return database.scalar("SELECT value = ? FROM meta WHERE key = 'schema'", schema_digest()) != 0 &&
         std::ranges::all_of(declared_schema().tables,
                             [&](const TableSpec& spec) { return tables.contains(spec.name); });
}

void apply_schema(const Database& database) {
  if (database.scalar("SELECT count(*) FROM sqlite_master") == 0) {
    database.execute(declared_schema().sql);
  } else {
    // Only assay's own views are replaced: a user may have added others.
    std::map<std::string_view, ColumnNames> earlier;
    for (const std::string_view view : declared_views())
      earlier[view] = columns_of_view(database, view);
    for (const std::string_view view : declared_views())
      database.execute(fmt::format("DROP VIEW IF EXISTS {}", view));
    add_columns(database);
    record_missing_views(database, earlier);
  }
  database.run("INSERT OR REPLACE INTO meta VALUES ('schema', ?)", schema_digest());
}

}  // namespace assay::store
