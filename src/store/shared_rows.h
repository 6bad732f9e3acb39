#pragma once

// Revisions share rows as commits share blobs. Each distinct row of a table T is stored once, in
// shared_T, where a reference holds the row_id of what it refers to: a `seq` would shift whenever a
// file is added. A revision is a few runs of consecutive row ids, in shared_run. T itself is a
// checkout, with dense keys and indexes, of the shown revision.

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "store/database.h"
#include "store/reader.h"
#include "store/table_spec.h"

namespace assay::store {

/// The statement that makes shared_T.
std::string shared_table_sql(const TableSpec& table);

/// The statements that make the shared tables and their indexes as the index has them. `kind` is
/// TEMP or empty.
std::string shared_tables_like(const Database& index, std::string_view kind);

/// Stores a revision, reusing the rows of the stored one that is nearest in time.
class RowSharer {
 public:
  RowSharer(const Database& database, RevisionId revision);

  /// The rows follow those that the table has got so far.
  void add(const TableSpec& table, const Rows::Batch& rows);

 private:
  void add_runs(const TableSpec& table, const std::vector<int64_t>& ids, size_t first_seq) const;

  const Database& database_;
  RevisionId revision_;
  RevisionId base_;
  std::map<std::string_view, std::vector<int64_t>> ids_;  ///< By table, the row id of each `seq`.
};

/// Stores a revision that is only checked out.
void share_rows(const Database& database, RevisionId revision);
/// Fills the table of that name in `schema`, which is main or temp, with a revision's rows.
void restore_rows(const Database& database, const TableSpec& table, RevisionId revision,
                  std::string_view schema);
/// Leaves the shown revision checked out, and no other.
void check_out_shown(const Database& database);
/// Drops the shared rows that no revision has.
void drop_unshared_rows(const Database& database);

}  // namespace assay::store
