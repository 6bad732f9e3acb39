#include "store/migrations.h"

#include <array>
#include <vector>

#include <fmt/format.h>

#include "store/schema.h"
#include "store/shared_rows.h"

namespace assay::store {
namespace {

constexpr int kApplicationId = 0x41535359;  // "ASSY"

/// Format 1 kept a copy of every row for each revision.
void share_each_revision(const Database& database) {
  apply_schema(database);
  std::vector<RevisionId> revisions;
  for (auto row = database.query("SELECT id FROM revision WHERE is_complete ORDER BY time, id");
       row.step();) {
    revisions.push_back(row.integer(0));
  }
  for (const RevisionId revision : revisions) share_rows(database, revision);
  check_out_shown(database);
}

/// Step N makes format N + 1 of format N. A new table, column or view needs no step.
constexpr std::array<void (*)(const Database&), kFormatVersion - 1> kSteps = {share_each_revision};

int64_t format_of(const Database& database) { return database.scalar("PRAGMA user_version"); }

}  // namespace

void check_format(const Database& database, const std::string& path) {
  const int64_t format = format_of(database);
  if (database.scalar("PRAGMA application_id") != kApplicationId || format < 1)
    throw Error(path + " is not an assay index; it was left as it is");
  if (format > kFormatVersion) {
    throw Error(fmt::format(
        "the index {} has format {}, newer than the {} that this assay reads; upgrade assay", path,
        format, kFormatVersion));
  }
}

bool is_current(const Database& database) {
  return format_of(database) == kFormatVersion && has_current_schema(database);
}

void shrink_on_commit(const Database& database) {
  if (database.scalar("PRAGMA auto_vacuum") == 0)
    database.execute("PRAGMA auto_vacuum = FULL; VACUUM");
}

void create_index(const Database& database) {
  // Deferred, because auto_vacuum can only be set before the first page is written.
  database.execute("PRAGMA page_size = 8192; BEGIN; PRAGMA auto_vacuum = FULL");
  apply_schema(database);
  database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT",
                               kApplicationId, kFormatVersion));
}

void migrate(const Database& database) {
  for (int64_t format = format_of(database); format < kFormatVersion; ++format) {
    Transaction transaction(database);
    kSteps.at(format - 1)(database);
    database.execute(fmt::format("PRAGMA user_version = {}", format + 1));
    transaction.commit();
  }
  if (has_current_schema(database)) return;
  Transaction transaction(database);
  apply_schema(database);
  transaction.commit();
}

}  // namespace assay::store
