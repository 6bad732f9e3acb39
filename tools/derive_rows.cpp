// derive_rows FOLDER SCHEMA_FILE...
// Writes FOLDER/TOPIC.h for each queries/schema/NN_TOPIC.sql, with a struct for each table's rows.

#include <filesystem>
#include <fstream>
#include <span>
#include <sstream>

#include <fmt/format.h>

#include "assay/error.h"
#include "store/table_spec.h"
#include "support/text.h"

namespace {

using assay::store::TableSpec;

std::string content_of(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

std::string row_struct(const TableSpec& table) {
  std::string name;
  for (const std::string_view word : assay::split(table.name, '_'))
    name.append(assay::to_upper(word.substr(0, 1))).append(word.substr(1));
  std::vector<std::string> fields;
  for (const TableSpec::Column& column : table.stored) {
    const bool is_keyword = assay::is_one_of(column.name, {"class", "operator", "namespace"});
    fields.push_back(column.name + (is_keyword ? "_" : ""));
  }
  return fmt::format(
      "\nstruct {0} {{\n"
      "  static constexpr std::string_view kTable = \"{1}\";\n"
      "  Value {2};\n"
      "  std::array<Value, {3}> cells() const {{ return {{{2}}}; }}\n"
      "}};\n",
      name, table.name, assay::join(fields, ", "), fields.size());
}

void derive(const std::filesystem::path& folder, const std::filesystem::path& schema) {
  std::string text = fmt::format(
      "// Generated from queries/schema/{}.\n#pragma once\n\n#include <array>\n\n"
      "#include \"model/rows.h\"\n\nnamespace assay::table {{\n",
      schema.filename().native());
  for (const TableSpec& table : assay::store::parse_schema_file(content_of(schema)).tables)
    text += row_struct(table);
  text += "\n}  // namespace assay::table\n";
  const std::string stem = schema.stem();
  const auto header = folder / (stem.substr(stem.find('_') + 1) + ".h");
  // An unchanged header keeps its time, so that editing a view recompiles nothing.
  if (content_of(header) != text && !(std::ofstream(header) << text))
    throw assay::Error("cannot write " + header.native());
}

}  // namespace

int main(int count, char** arguments) {
  for (const char* schema : std::span(arguments, count).subspan(2)) {
    try {
      derive(arguments[1], schema);
    } catch (const assay::Error& error) {
      fmt::print(stderr, "{}: error: {}\n", schema, error.what());
      return 1;
    }
  }
}
