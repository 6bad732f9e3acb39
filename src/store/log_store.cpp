#include "store/log_store.h"

#include <algorithm>
#include <deque>
#include <ranges>

#include <cereal/types/array.hpp>
#include <cereal/types/vector.hpp>

#include "assay/error.h"
#include "store/archives.h"
#include "support/text.h"

namespace assay::store {
namespace {

using history::Commit;
using history::CommitNumber;

/// Raise it when a walk would find something else, or Commit::serialize changes.
constexpr std::string_view kWalkVersion = "1:";

[[noreturn]] void fail_as_damaged() {
  throw Error("the history in the index is damaged; move the index away and scan again");
}

/// SQLite keeps no checksums, and these numbers are used as positions.
bool is_sound(const Commit& commit, const history::Log& log) {
  const auto is_path = [&](history::PathId path) { return path < log.paths.size(); };
  const auto is_predecessor = [&](const history::Predecessor& from) {
    return from.parent < commit.parents.size() && is_path(from.path);
  };
  const auto is_edit = [&](const history::Edit& edit) {
    return is_path(edit.path) && is_path(edit.old_path) &&
           std::ranges::all_of(edit.predecessors, is_predecessor);
  };
  return commit.author < log.signatures.size() && commit.taken.size() <= commit.parents.size() &&
         std::ranges::all_of(commit.edits, is_edit) &&
         std::ranges::all_of(commit.taken | std::views::join, is_path);
}

}  // namespace

LogStore::LogStore(const Database& database, WriteQueue& writes, const std::string& completeness)
    : database_(database), writes_(writes), key_(std::string(kWalkVersion) + completeness) {
  const auto connection = writes.borrow();
  id_ = database.scalar(
      "SELECT coalesce((SELECT id FROM history_log WHERE key = ?), max(id) + 1, 1)"
      " FROM history_log",
      key_);
  next_row_ = next_id(database, "history_commit");
  load();
}

history::Log LogStore::take_log() {
  writes_.wait();
  return std::move(log_);
}

CommitNumber LogStore::number_of(int64_t row) const {
  const auto found = std::ranges::lower_bound(rows_, row);
  if (found == rows_.end() || *found != row) fail_as_damaged();
  return static_cast<CommitNumber>(found - rows_.begin());
}

void LogStore::load() {
  for (auto row = database_.query("SELECT coalesce(bytes, path) FROM history_path ORDER BY id");
       row.step();) {
    log_.paths.intern(row.text(0));
  }
  for (auto row = database_.query("SELECT text FROM history_signature ORDER BY id"); row.step();) {
    log_.signatures.intern(row.text(0));
  }
  saved_paths_ = log_.paths.size();
  saved_signatures_ = log_.signatures.size();

  Reader archive(Numbers::kWhole, "");
  for (auto row =
           database_.query("SELECT id, trail FROM history_trail WHERE log = ? ORDER BY id", id_);
       row.step();) {
    Commit commit;
    std::vector<int64_t> parents;
    archive.bytes = row.value(1).text;
    try {
      archive(commit.id, parents, commit);
    } catch (const cereal::Exception&) {
      fail_as_damaged();
    }
    for (const int64_t parent : parents) commit.parents.push_back(number_of(parent));
    if (!is_sound(commit, log_)) fail_as_damaged();
    log_.add(std::move(commit));
    rows_.push_back(row.integer(0));
  }
}

void LogStore::save(std::vector<history::Description> descriptions,
                    std::vector<CommitNumber> ancestry) {
  while (rows_.size() < log_.commits.size()) rows_.push_back(next_row_++);
  writes_.add([this, added = std::move(descriptions), ancestry = std::move(ancestry)] {
    database_.run("INSERT OR IGNORE INTO history_log VALUES (?, ?)", id_, key_);
    save_names();
    save_commits(added);
    save_changes(rows_.size() - added.size());
    save_ancestry(ancestry);
  });
}

void LogStore::save_commits(const std::vector<history::Description>& descriptions) const {
  BulkInsert insert(database_, "history_commit",
                    "id, git_id, signature, time, commit_time, committer, subject, pull_request,"
                    " intent, reviewers, is_merge, files");
  Statement insert_trail = database_.prepare("INSERT INTO history_trail VALUES (?, ?, ?)");
  Writer archive(Numbers::kWhole);
  std::deque<std::string> texts;
  size_t number = rows_.size() - descriptions.size();
  for (const auto& [message, committer] : descriptions) {
    const int64_t row = rows_[number];
    const Commit& commit = log_.commits[number++];
    insert.add(
        row, texts.emplace_back(commit.id.hex()), commit.author, commit.time, commit.commit_time,
        committer, message.subject, message.pull_request, name_of(message.intent),
        message.reviewers.empty() ? Value() : texts.emplace_back(json_array(message.reviewers)),
        commit.is_merge, commit.has_own_changes() ? Value(commit.edits.size()) : Value());

    std::vector<int64_t> parents(commit.parents.size());
    std::ranges::transform(commit.parents, parents.begin(), [&](auto p) { return row_of(p); });
    archive.clear();
    archive(commit.id, parents, commit);
    insert_trail.with(row, id_).bind_bytes(3, archive.bytes());
    insert_trail.step();
  }
  insert.flush();
}

void LogStore::save_names() {
  Statement insert_path = database_.prepare("INSERT INTO history_path VALUES (?, ?, ?)");
  for (; saved_paths_ < log_.paths.size(); ++saved_paths_) {
    const std::string& bytes = log_.paths[saved_paths_];
    const std::string path = to_valid_utf8(bytes);
    insert_path.with(saved_paths_, path, std::nullopt);
    if (path != bytes) insert_path.bind_bytes(3, bytes);
    insert_path.step();
  }
  Statement insert_signature = database_.prepare("INSERT INTO history_signature VALUES (?, ?)");
  for (; saved_signatures_ < log_.signatures.size(); ++saved_signatures_) {
    insert_signature.with(saved_signatures_, log_.signatures[saved_signatures_]).step();
  }
}

void LogStore::save_changes(size_t first_new) const {
  // A hand-made tree can name a path twice.
  BulkInsert insert(database_, "history_change", "commit_row, path, kind, old_path, similarity",
                    BulkInsert::Conflict::kIgnore);
  for (size_t number = first_new; number < rows_.size(); ++number) {
    if (!log_.commits[number].has_own_changes()) continue;
    for (const history::Edit& edit : log_.commits[number].edits) {
      const bool is_move = edit.kind == history::ChangeKind::kRenamed;
      insert.add(rows_[number], edit.path, name_of(edit.kind),
                 is_move ? Value(edit.old_path) : Value(),
                 is_move ? Value(edit.similarity) : Value());
    }
  }
  insert.flush();
}

void LogStore::save_ancestry(std::vector<CommitNumber> ancestry) const {
  const int64_t tip = row_of(ancestry.front());
  if (database_.scalar("SELECT 1 FROM history_ancestor WHERE tip = ?", tip) != 0) return;
  std::ranges::sort(ancestry);
  BulkInsert insert(database_, "history_ancestor", "tip, commit_row, below");
  for (size_t first = 0, last = 0; first < ancestry.size(); first = ++last) {
    while (last + 1 < ancestry.size() && row_of(ancestry[last + 1]) == row_of(ancestry[last]) + 1)
      ++last;
    insert.add(tip, row_of(ancestry[last]), last - first);
  }
  insert.flush();
}

void drop_unused_history(const Database& database) {
  database.execute(R"(
    CREATE TEMP TABLE unused AS SELECT id FROM blame_version EXCEPT SELECT version FROM shared_file_history;
    DELETE FROM blame_run WHERE version IN unused;
    DELETE FROM blame_sum WHERE version IN unused;
    DELETE FROM blame_version WHERE id IN unused;
    DROP TABLE unused;
    DELETE FROM history_ancestor WHERE tip NOT IN (SELECT tip FROM revision_history);
    DELETE FROM history_commit WHERE id NOT IN (SELECT c.id FROM history_ancestor a
      CROSS JOIN history_commit c ON c.id BETWEEN a.commit_row - a.below AND a.commit_row);
    DELETE FROM history_trail WHERE id NOT IN (SELECT id FROM history_commit);
    DELETE FROM history_change WHERE commit_row NOT IN (SELECT id FROM history_commit);
    DELETE FROM history_log WHERE id NOT IN (SELECT log FROM history_trail);
    DELETE FROM history_path WHERE NOT EXISTS (SELECT 1 FROM history_log);
    DELETE FROM history_signature WHERE NOT EXISTS (SELECT 1 FROM history_log);
  )");
}

}  // namespace assay::store
