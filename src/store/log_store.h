#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "history/log.h"
#include "history/walk.h"
#include "store/database.h"

namespace assay::store {

/// The commits that the index holds, as a history::Log.
class LogStore {
 public:
  /// Loads the log of clones that are as complete as this one: what a shallow or partial clone
  /// lacked must not outlive its deepening.
  LogStore(const Database& database, const std::string& completeness);

  history::Log& log() { return log_; }
  int64_t id() const { return id_; }
  int64_t row_of(history::CommitNumber commit) const { return rows_[commit]; }
  history::CommitNumber number_of(int64_t row) const;

  /// Stores what the log has gained, given a description of each new commit.
  void save(const std::vector<history::Description>& descriptions);
  /// `ancestry` starts with its tip.
  void save_ancestry(const std::vector<history::CommitNumber>& ancestry) const;

 private:
  void load();
  void save_names();
  void save_changes(size_t first_new) const;

  const Database& database_;
  history::Log log_;
  int64_t id_ = 0;
  std::vector<int64_t> rows_;  ///< By commit; ascending.
  uint32_t saved_paths_ = 0;
  uint32_t saved_signatures_ = 0;
};

/// Deletes the commits and blame that no revision refers to.
void drop_unused_history(const Database& database);

}  // namespace assay::store
