#pragma once

#include <string>
#include <vector>

#include "history/tree_blame.h"

namespace assay::history {

/// How much of a revision's history the index holds.
struct HistoryCoverage {
  /// False if so much is missing that rules about history would mislead.
  bool is_usable = true;
  std::string gap;  ///< What is missing and why, in a sentence; empty if nothing is.
};

struct RecordedHistory {
  Log log;                             ///< Left to the caller, who owns it until then.
  std::vector<CommitNumber> ancestry;  ///< Starts with the revision's commit.
  std::vector<FileBlame> blame;        ///< By file.
  HistoryCoverage coverage;
};

/// Blames the revision and adds its rows: people, files, recent commits and co-changes.
RecordedHistory describe_revision(const HistoryInput& input, std::vector<CommitNumber> ancestry,
                                  Rows& rows);

}  // namespace assay::history
