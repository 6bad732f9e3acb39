#pragma once

// Sums over a revision's commits and blame, made here because rules would each pay for them in SQL.

#include <optional>
#include <string>
#include <vector>

#include "history/blame.h"
#include "history/lineage.h"
#include "history/people.h"
#include "model/rows.h"
#include "model/tree.h"

namespace assay::history {

struct FileBlame {
  std::optional<int64_t> version;  ///< Where the store keeps it; nothing if the file has none.
  Runs runs;
};

struct RevisionHistory {
  const Tree& tree;
  const Log& log;
  const std::vector<CommitNumber>& ancestry;
  const People& people;
  const std::vector<Work>& works;
  const std::vector<FileBlame>& blame;  ///< By file.
};

/// A row for every file, in order.
void tabulate_files(const RevisionHistory& history, Rows& rows);
void tabulate_recent_commits(const RevisionHistory& history, Rows& rows);
void tabulate_co_changes(const RevisionHistory& history, Rows& rows);

}  // namespace assay::history
