#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/rows.h"
#include "store/bulk_insert.h"
#include "store/database.h"
#include "store/draft.h"
#include "store/reader.h"
#include "store/shared_rows.h"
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
  /// Its rows go to a draft, unless the views will turn to it and have no other to show till then.
  RevisionId begin_revision(const NewRevision& revision, bool will_be_shown);
  /// Lets go of the revision that was begun last. Not within a transaction.
  void end_revision() { begun_.reset(); }
  /// Also drops obsolete revisions and those of killed scans.
  void complete_revision(RevisionId revision);
  /// Makes it the revision that the views show, under these names, in a transaction of its own.
  void show(RevisionId revision, const NewRevision& named);
  /// Makes it the revision that the views show, and the only one that is checked out.
  void switch_to(RevisionId revision);
  void drop_revisions(const std::vector<RevisionId>& revisions);

  /// Appends to the tables of the revision that was begun last.
  void add_revision_rows(const Rows& rows);
  /// Takes the same rows in the same order. They share best after those that they refer to.
  void share_revision_rows(const TableSpec& table, const Rows::Batch& rows) {
    begun_->sharer.add(table, rows);
  }
  void add_blob_rows(std::span<const std::pair<BlobId, Rows>> blobs);
  void cache_facts(BlobId blob, std::string_view bytes);
  /// Empty if this build of assay has stored none.
  std::string pass_result(std::string_view pass) const;
  void cache_pass_result(std::string_view pass, std::string_view bytes);
  /// While set, nothing reaches the file before its commit, so other connections go on reading.
  void hold_back_writes(bool is_held);
  /// Without statistics SQLite takes every revision for ten rows, and joins by nested loops.
  void update_statistics();

 private:
  class Lock;

  /// The revision that is being written.
  struct Begun {
    RevisionId id;
    RowSharer sharer;
    std::map<std::string_view, size_t> row_counts;
    std::unique_ptr<Draft> draft;
    bool is_checked_out = false;
  };

  std::vector<std::string> tables_owned_by(std::string_view column) const;
  void forget(const std::vector<RevisionId>& revisions);

  std::unique_ptr<Lock> lock_;
  std::string path_;
  Database database_;
  bool is_sound_ = false;
  std::unique_ptr<Begun> begun_;
  std::map<std::string_view, BulkInsert> blob_inserts_;
  std::optional<Statement> cache_facts_;
};

}  // namespace assay::store
