#include "store/index.h"

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <unistd.h>

#include "assay/error.h"
#include "store/log_store.h"
#include "store/migrations.h"
#include "store/schema.h"
#include "support/build_info.h"
#include "support/text.h"

namespace assay::store {
namespace {

/// From this many rows on, sorting them into an index beats inserting each.
constexpr size_t kLeastRowsToSort = 20'000;

BulkInsert insert_into(const Database& database, std::string_view name) {
  const TableSpec& table = *declared_table(name);
  return {database, name, fmt::format("{}, seq, {}", table.owner(), table.column_list())};
}

void add_batch(BulkInsert& insert, int64_t owner, size_t first_seq, const Rows::Batch& batch) {
  for (size_t row = 0; row < batch.size(); ++row) {
    insert.add(owner, first_seq + row);
    for (size_t column = 0; column < batch.width(); ++column) insert.add(batch.at(row, column));
  }
}

}  // namespace

/// SQLite's own locks last for a transaction, and a scan has several.
class Index::Lock {
 public:
  Lock(const std::string& path, Progress& progress) {
    std::error_code ignored;
    std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
    descriptor_ = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0644);
    if (descriptor_ < 0) {
      throw Error(fmt::format("cannot open the index {}: {}", path,
                              std::generic_category().message(errno)));
    }
    if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
      progress.warn(fmt::format("waiting for another assay that is writing {}", path));
      flock(descriptor_, LOCK_EX);
    }
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() { close(descriptor_); }

 private:
  int descriptor_;
};

Index::Index(const std::string& path, Progress& progress)
    : lock_(std::make_unique<Lock>(path, progress)),
      path_(path),
      database_(path, Database::Mode::kWrite) {
  // Reading first rolls back a creation that was killed, which leaves the file empty.
  const bool is_new = database_.scalar("PRAGMA page_count") == 0 && std::filesystem::is_empty(path);
  if (!is_new) check_format(database_, path);
  // Some builds of SQLite overwrite all that is deleted.
  database_.execute(
      "PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32768; PRAGMA secure_delete = OFF;"
      "PRAGMA analysis_limit = 4000");
  if (is_new) {
    // It holds nothing that a crash of the system could lose, so no commit waits for the disk.
    database_.execute("PRAGMA synchronous = OFF");
    create_index(database_);
    is_sound_ = true;
  } else if (!is_current(database_)) {
    require_sound();
    const Stage stage(progress, "migrating the index");
    migrate(database_);
    shrink_on_commit(database_);
  }
}

void Index::require_sound() {
  if (is_sound_) return;
  // On a connection of its own, since another thread may be reading through the index's.
  const Database database(path_, Database::Mode::kRead);
  // After the pages SQLite reads every row for its NULLs, which takes twice as long and is stopped.
  // The pages take one step in all, or one each since 3.41.
  constexpr int64_t kSpareSteps = 20'000;
  const auto steps = static_cast<int>(2 * database.scalar("PRAGMA page_count") + kSpareSteps);
  Statement verdict = database.query("PRAGMA quick_check(1)");
  sqlite3_progress_handler(database.handle(), steps, [](void*) { return 1; }, nullptr);
  try {
    if (verdict.step() && verdict.text(0) != "ok") {
      throw Error(fmt::format(
          "the index {} is damaged ({}); it was left as it is: move it away and scan again", path_,
          split_lines(verdict.text(0)).back()));
    }
  } catch (const OverBudget&) {  // NOLINT(bugprone-empty-catch)
  }
  is_sound_ = true;
}

Index::~Index() = default;

std::optional<RevisionId> Index::find_revision(const std::string& scan_key) const {
  const RevisionId id = database_.scalar(
      "SELECT id FROM revision WHERE scan_key = ? AND is_complete"
      " AND id NOT IN (SELECT revision_id FROM missing_fact)",
      scan_key);
  return id != 0 ? std::optional(id) : std::nullopt;
}

RevisionId Index::begin_revision(const NewRevision& revision, bool will_be_shown) {
  const bool is_checked_out =
      will_be_shown && database_.scalar("SELECT 1 FROM revision WHERE is_checked_out") == 0;
  database_.run(
      "INSERT INTO revision (scan_key, engine, kind, commit_id, subfolder, label, time, name, root,"
      " remote, is_checked_out) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      revision.scan_key, kEngineDigest, revision.kind, revision.commit, revision.subfolder,
      revision.label, revision.time, revision.name, revision.root, revision.remote, is_checked_out);
  const RevisionId id = database_.last_row_id();
  begun_ = std::make_unique<Begun>(id, RowSharer(database_, id));
  begun_->is_checked_out = is_checked_out;
  if (!is_checked_out) begun_->draft = std::make_unique<Draft>(database_, path_, id);
  return id;
}

void Index::complete_revision(RevisionId revision) {
  hold_back_writes(false);
  database_.run(
      "UPDATE revision SET is_complete = 1, last_used = (SELECT max(last_used) + 1 FROM revision)"
      " WHERE id = ?",
      revision);
  // Obsolete: an earlier state of the same files on disk, or the same commit as an earlier build
  // saw it, unless that one holds history or scores that this one lacks.
  Statement row = database_.query(
      "SELECT old.id FROM revision old JOIN revision new ON new.id = ? AND old.id <> new.id"
      " WHERE NOT old.is_complete OR old.scan_key = new.scan_key"
      " OR old.kind = new.kind AND old.subfolder IS new.subfolder"
      " AND (old.score IS NULL OR new.score IS NOT NULL)"
      " AND iif(new.kind = 'commit', old.commit_id = new.commit_id AND old.engine <> new.engine"
      "   AND old.history IN ('none', new.history), old.root = new.root)",
      revision);
  std::vector<RevisionId> obsolete;
  while (row.step()) obsolete.push_back(row.integer(0));
  if (!obsolete.empty()) forget(obsolete);
}

void Index::show(RevisionId revision, const NewRevision& named) {
  // The names may have changed since the same commit was stored.
  const bool is_as_wanted =
      database_.scalar(
          "SELECT (label, name, root, remote) IS (?, ?, ?, ?) AND is_checked_out"
          " AND id IN shown_revision AND last_used = (SELECT max(last_used) FROM revision)"
          " FROM revision WHERE id = ?",
          named.label, named.name, named.root, named.remote, revision) != 0;
  if (is_as_wanted) return;
  require_sound();
  Transaction transaction(database_);
  database_.run(
      "UPDATE revision SET last_used = (SELECT max(last_used) + 1 FROM revision),"
      " label = ?, name = ?, root = ?, remote = ? WHERE id = ?",
      named.label, named.name, named.root, named.remote, revision);
  switch_to(revision);
  transaction.commit();
}

void Index::switch_to(RevisionId revision) {
  database_.execute("DELETE FROM shown_revision");
  database_.run("INSERT INTO shown_revision VALUES (?)", revision);
  if (begun_ && begun_->id == revision && !std::exchange(begun_->is_checked_out, true))
    begun_->draft->check_out();
  check_out_shown(database_);
}

void Index::drop_revisions(const std::vector<RevisionId>& revisions) {
  require_sound();
  forget(revisions);
  check_out_shown(database_);
}

void Index::forget(const std::vector<RevisionId>& revisions) {
  const std::vector<std::string> revision_tables = tables_owned_by("revision_id");
  for (const RevisionId revision : revisions) {
    for (const std::string& table : revision_tables) {
      database_.run(fmt::format("DELETE FROM \"{}\" WHERE revision_id = ?", table), revision);
    }
    database_.run("DELETE FROM revision WHERE id = ?", revision);
  }
  drop_unshared_rows(database_);
  database_.execute(
      "UPDATE shown_revision SET id = coalesce((SELECT id FROM revision WHERE is_complete"
      " ORDER BY last_used DESC LIMIT 1), 0) WHERE id NOT IN (SELECT id FROM revision);"
      "CREATE TEMP TABLE unused AS SELECT id FROM blob EXCEPT SELECT blob FROM shared_file");
  for (const std::string& table : tables_owned_by("blob_id")) {
    database_.execute(fmt::format("DELETE FROM \"{}\" WHERE blob_id IN unused", table));
  }
  database_.execute("DELETE FROM blob WHERE id IN unused; DROP TABLE unused");
  drop_unused_history(database_);
}

std::vector<std::string> Index::tables_owned_by(std::string_view column) const {
  std::vector<std::string> tables;
  for (auto row =
           database_.query("SELECT t.name FROM sqlite_master t WHERE t.type = 'table'"
                           " AND (SELECT name FROM pragma_table_info(t.name) WHERE cid = 0) = ?",
                           column);
       row.step();) {
    tables.push_back(row.text(0));
  }
  return tables;
}

void Index::add_revision_rows(const Rows& rows) {
  for (const Rows::Batch& batch : rows.batches()) {
    const bool is_drafted = !begun_->is_checked_out && declared_table(batch.table())->is_shared;
    const Database& database = is_drafted ? begun_->draft->database() : database_;
    size_t& count = begun_->row_counts[batch.table()];
    const auto add = [&] {
      BulkInsert insert = insert_into(database, batch.table());
      add_batch(insert, begun_->id, count, batch);
      insert.flush();
    };
    std::optional<Transaction> transaction;
    if (is_drafted) transaction.emplace(database);
    if (batch.size() >= kLeastRowsToSort) {
      without_indexes(database, batch.table(), add);
    } else {
      add();
    }
    if (transaction) transaction->commit();
    count += batch.size();
  }
}

void Index::add_blob_rows(std::span<const std::pair<BlobId, Rows>> blobs) {
  for (const auto& [blob, rows] : blobs) {
    for (const Rows::Batch& batch : rows.batches()) {
      auto known = blob_inserts_.find(batch.table());
      if (known == blob_inserts_.end())
        known = blob_inserts_.emplace(batch.table(), insert_into(database_, batch.table())).first;
      add_batch(known->second, blob, 0, batch);
    }
  }
  for (auto& [table, insert] : blob_inserts_) insert.flush();
}

void Index::cache_facts(BlobId blob, std::string_view bytes) {
  if (!cache_facts_)
    cache_facts_ = database_.prepare("INSERT OR REPLACE INTO syntax_cache VALUES (?, ?)");
  cache_facts_->with(blob).bind_bytes(2, bytes);
  cache_facts_->step();
}

std::string Index::pass_result(std::string_view pass) const {
  Statement row = database_.query("SELECT result FROM pass_cache WHERE pass = ? AND engine = ?",
                                  pass, kEngineDigest);
  return row.step() ? row.text(0) : "";
}

void Index::cache_pass_result(std::string_view pass, std::string_view bytes) {
  Statement insert =
      database_.query("INSERT OR REPLACE INTO pass_cache VALUES (?, ?, ?)", pass, kEngineDigest);
  insert.bind_bytes(3, bytes);
  insert.step();
}

void Index::hold_back_writes(bool is_held) {
  // A number of pages, since ON and OFF take no effect inside a transaction.
  database_.execute(is_held ? "PRAGMA cache_spill = 1000000000" : "PRAGMA cache_spill = 1");
}

void Index::update_statistics() {
  database_.execute("ANALYZE");
  if (begun_ && begun_->draft) begun_->draft->database().execute("ANALYZE");
}

}  // namespace assay::store
