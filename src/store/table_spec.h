#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay::store {

/// One `FACTS` declaration of queries/schema/; docs/extending.md gives the form. The table, its
/// view, its shared form, its page in the manual and its C++ row all derive from it.
struct TableSpec {
  struct Column {
    std::string name;
    std::string type;        ///< Empty for a column that only the view has.
    std::string references;  ///< The table whose `seq` it holds.
    bool is_required = false;
    std::string shown_as;    ///< Its name in the view.
    std::string expression;  ///< What the view selects.
    std::string doc;         ///< Empty for a column that only the table has.
  };

  std::string name;
  bool is_per_blob = false;
  bool is_shared = false;  ///< Whether revisions share its rows.
  std::string key = "seq";
  std::string view;
  bool is_scanned_first = false;
  std::string filter;
  std::vector<Column> stored;
  std::vector<Column> shown;

  std::string_view owner() const { return is_per_blob ? "blob_id" : "revision_id"; }
  /// The stored columns' names, separated by commas.
  std::string column_list() const;
  /// What follows the name in CREATE TABLE.
  std::string definition() const;
};

struct SchemaFile {
  std::vector<TableSpec> tables;
  std::string sql;  ///< With each declaration written out as plain SQL.
};

/// Throws Error, with the line, on a declaration that it cannot read.
SchemaFile parse_schema_file(std::string_view text);

}  // namespace assay::store
