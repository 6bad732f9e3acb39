#pragma once

#include <vector>

#include "git/repository.h"
#include "history/revision_facts.h"
#include "resolve/context.h"
#include "store/log_store.h"

namespace assay::scan {

struct TreeBlame {
  std::vector<history::FileBlame> files;
  /// Both leave out the files that are not as the commit has them.
  size_t lines = 0;
  size_t unknown_lines = 0;
};

/// Blames each hand-written file, and stores the versions that the index lacks. `diffs` may be
/// null.
TreeBlame blame_tree(const git::Repository& repository, const store::Database& database,
                     store::LogStore& commits, history::CommitNumber tip,
                     const resolve::Context& context, history::DiffCache* diffs);

}  // namespace assay::scan
