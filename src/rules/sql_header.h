#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace assay::rules {

/// A SQL file that opens with `-- key: value` lines. An indented comment line continues a value.
struct SqlFile {
  struct Field {
    std::string key;
    std::string value;
    int line;
  };

  std::string file;
  std::vector<Field> fields;
  std::string sql;  ///< All that follows the header, with the shared SQL that it includes.
  int sql_line = 1;

  /// Empty if the header lacks the key.
  std::string optional(std::string_view key) const;
  /// Throws Error if the header lacks the key.
  std::string required(std::string_view key) const;
  /// Throws Error if the value is another. The first choice is the default.
  std::string one_of(std::string_view key, const std::vector<std::string>& choices) const;
  /// Throws Error at the first key that is not among these.
  void allow_only(std::initializer_list<std::string_view> keys) const;
  [[noreturn]] void fail(int line, std::string_view message) const;
};

SqlFile parse_sql_file(std::string_view text, std::string file);

}  // namespace assay::rules
