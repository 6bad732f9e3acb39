#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "history/log.h"
#include "history/walk.h"
#include "store/write_queue.h"

namespace assay::store {

/// The commits that the index holds, as a history::Log.
class LogStore {
 public:
  /// Loads the log of clones that are as complete as this one: what a shallow or partial clone
  /// lacked must not outlive its deepening.
  LogStore(const Database& database, WriteQueue& writes, const std::string& completeness);
  LogStore(const LogStore&) = delete;
  LogStore& operator=(const LogStore&) = delete;
  ~LogStore() { writes_.wait(); }

  history::Log& log() { return log_; }
  history::Log take_log();
  int64_t id() const { return id_; }
  int64_t row_of(history::CommitNumber commit) const { return rows_[commit]; }
  history::CommitNumber number_of(int64_t row) const;

  /// Stores what the log has gained, given a description of each new commit, and an ancestry that
  /// starts with its tip. The log must not change afterwards.
  void save(std::vector<history::Description> descriptions,
            std::vector<history::CommitNumber> ancestry);

 private:
  void load();
  void save_commits(const std::vector<history::Description>& descriptions) const;
  void save_ancestry(std::vector<history::CommitNumber> ancestry) const;
  void save_names();
  void save_changes(size_t first_new) const;

  const Database& database_;
  WriteQueue& writes_;
  std::string key_;
  history::Log log_;
  int64_t id_ = 0;
  std::vector<int64_t> rows_;  ///< By commit; ascending.
  int64_t next_row_ = 0;
  uint32_t saved_paths_ = 0;
  uint32_t saved_signatures_ = 0;
};

/// Deletes the commits and blame that no revision refers to.
void drop_unused_history(const Database& database);

}  // namespace assay::store
