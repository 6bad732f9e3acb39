#pragma once

#include <memory>
#include <string>
#include <vector>

#include "git/repository.h"
#include "link/context.h"
#include "model/rows.h"
#include "store/database.h"

namespace assay::scan {

/// How much of a revision's history the index holds.
struct HistoryCoverage {
  /// False if so much is missing that rules about history would mislead.
  bool is_usable = true;
  std::string gap;  ///< What is missing and why, in a sentence; empty if nothing is.
};

/// Joins the history walk to the index. One serves all the revisions of a command.
class HistoryStage {
 public:
  HistoryStage(const git::Repository& repository, const store::Database& database,
               const Workers& workers, Progress& progress);
  ~HistoryStage();

  /// Names commits that will be recorded, so that they can share one walk.
  void expect(const std::vector<std::string>& commits);
  /// Stores commits and blame within the caller's transaction, and adds the revision's own rows.
  /// For a work tree, `commit` is HEAD and the changed files' blobs are not in it.
  HistoryCoverage record(const std::string& commit, const link::Context& context, Rows& rows);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace assay::scan
