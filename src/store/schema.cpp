#include "store/schema.h"

#include <vector>

#include <fmt/core.h>

#include "assay/error.h"
#include "support/resources.h"
#include "support/text.h"

namespace assay::store {
namespace {

constexpr int kApplicationId = 0x41535359;  // "ASSY"

const std::string& schema_digest() {
  static const std::string digest = [] {
    std::string text;
    for (const Resource& file : resources_under("queries/schema")) text += file.content;
    return hex_digest(text);
  }();
  return digest;
}

}  // namespace

const SchemaFile& declared_schema() {
  static const SchemaFile schema = [] {
    std::string text;
    for (const Resource& file : resources_under("queries/schema"))
      text.append(file.content) += '\n';
    return parse_schema_file(text);
  }();
  return schema;
}

void check_format(const Database& database, const std::string& path) {
  if (database.scalar("PRAGMA application_id") != kApplicationId) {
    throw Error(path + " is not an assay index; it was left as it is");
  }
  const int64_t version = database.scalar("PRAGMA user_version");
  if (version > kFormatVersion) {
    throw Error(fmt::format(
        "the index {} has format {}, newer than the {} that this assay reads; upgrade assay", path,
        version, kFormatVersion));
  }
}

bool has_current_schema(const Database& database) {
  return database.scalar("SELECT value = ? FROM meta WHERE key = 'schema'", schema_digest()) != 0;
}

void apply_schema(const Database& database) {
  database.execute("BEGIN IMMEDIATE");
  // Only assay's own views are replaced: a user may have added others.
  constexpr std::string_view kCreateView = "CREATE VIEW ";
  for (std::string_view line : split_lines(declared_schema().sql)) {
    if (!line.starts_with(kCreateView)) continue;
    line.remove_prefix(kCreateView.size());
    database.execute(
        fmt::format("DROP VIEW IF EXISTS {}", line.substr(0, line.find_first_of(" ("))));
  }
  database.execute(declared_schema().sql);
  database.run("INSERT OR REPLACE INTO meta VALUES ('schema', ?)", schema_digest());
  database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT",
                               kApplicationId, kFormatVersion));
}

}  // namespace assay::store
