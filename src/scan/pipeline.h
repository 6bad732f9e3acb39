#pragma once

#include <optional>

#include "history/blame.h"
#include "scan/load_tree.h"
#include "scan/snapshot.h"
#include "score/policy.h"
#include "store/index.h"
#include "support/workers.h"

namespace assay::scan {

/// Takes a snapshot through the stages, from its blobs to its scores.
///
/// The facts are committed before the rules run, because each thread reads them through a
/// connection of its own. Until the scores are committed too, the revision is incomplete: no view
/// shows it, and the next scan drops it.
class Pipeline {
 public:
  Pipeline(store::Index& index, const Location& location, const Options& options,
           Progress& progress);

  /// Keeps facts and the comparisons of blobs from now on, for the revisions that follow.
  void expect_more() {
    loader_.keep_facts();
    diffs_.emplace();
  }
  /// With `is_shown`, the views turn to the revision when it is complete.
  store::RevisionId run(const Snapshot& snapshot, const UserPolicy& user, bool is_shown);

 private:
  struct Run;

  /// Returns when other connections can read them, and all that was added before.
  void commit_rows(Run& run, Rows rows);
  void read_files(Run& run);
  void gather_facts(Run& run);
  void note_history(Run& run);
  void judge(Run& run, const score::Policy& policy);

  store::Index& index_;
  const Location& location_;
  const Options& options_;
  Progress& progress_;
  Workers workers_;
  FactLoader loader_;
  std::optional<history::DiffCache> diffs_;
};

}  // namespace assay::scan
