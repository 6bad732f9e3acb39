#pragma once

#include <string>
#include <vector>

#include "git/repository.h"
#include "history/revision_facts.h"
#include "model/rows.h"
#include "resolve/context.h"
#include "store/database.h"

namespace assay::scan {

/// How much of a revision's history the index holds.
struct HistoryCoverage {
  /// False if so much is missing that rules about history would mislead.
  bool is_usable = true;
  std::string gap;  ///< What is missing and why, in a sentence; empty if nothing is.
};

struct RecordedHistory {
  history::Log log;
  std::vector<history::CommitNumber> ancestry;  ///< Starts with the revision's commit.
  std::vector<history::FileBlame> blame;        ///< By file.
  HistoryCoverage coverage;
};

/// Stores commits and blame within the caller's transaction, and adds the revision's own rows.
/// For a work tree, `commit` is HEAD and the changed files' blobs are not in it. `diffs` may be
/// null.
RecordedHistory record_history(const git::Repository& repository, const store::Database& database,
                               const std::string& commit, const resolve::Context& context,
                               history::DiffCache* diffs, Rows& rows);

}  // namespace assay::scan
