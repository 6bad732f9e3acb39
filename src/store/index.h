#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/rows.h"
#include "store/bulk_insert.h"
#include "store/database.h"
#include "store/reader.h"
#include "support/progress.h"

namespace assay::store {

using BlobId = int64_t;

/// A row of the `revision` table, as known before the scan.
struct NewRevision {
  std::string scan_key;
  std::string kind;
  std::string commit;
  std::string subfolder;
  std::string label;
  std::optional<int64_t> time;
  std::string name;
  std::string root;
  std::string remote;
};

/// An index open for writing. Only one exists for a file at a time, across processes: a second
/// waits. Its methods write within the caller's transaction.
class Index {
 public:
  /// Creates the file if it is missing, and migrates an older one. Throws Error, and changes
  /// nothing, if it is something else.
  Index(const std::string& path, Progress& progress);
  ~Index();

  const Database& database() const { return database_; }

  /// Reads every page once, and throws Error if one is damaged. Call it before the first write.
  void require_sound();

  /// One that lacks no facts.
  std::optional<RevisionId> find_revision(const std::string& scan_key) const;
  RevisionId begin_revision(const NewRevision& revision);
  /// Shares its rows, and drops obsolete revisions and those of killed scans.
  void complete_revision(RevisionId revision);
  /// Makes it the revision that the views show, under these names, in a transaction of its own.
  void show(RevisionId revision, const NewRevision& named);
  /// Leaves only the shown revision checked out, in a transaction of its own.
  void pack();
  void drop_revisions(const std::vector<RevisionId>& revisions);

  void add_revision_rows(RevisionId revision, const Rows& rows) {
    insert("revision_id", revision, rows);
  }
  void add_blob_rows(BlobId blob, const Rows& rows) { insert("blob_id", blob, rows); }
  /// Without statistics SQLite takes every revision for ten rows, and joins by nested loops.
  void update_statistics();

 private:
  class Lock;

  void insert(std::string_view owner_column, int64_t owner, const Rows& rows);
  std::vector<std::string> tables_owned_by(std::string_view column) const;
  void forget(const std::vector<RevisionId>& revisions);

  std::unique_ptr<Lock> lock_;
  std::string path_;
  Database database_;
  bool is_sound_ = false;
  std::map<std::string_view, BulkInsert> inserts_;
};

}  // namespace assay::store
