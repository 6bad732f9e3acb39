#pragma once

#include <vector>

#include "history/log.h"
#include "model/tree.h"

namespace assay::history {

/// What one commit did to the files that the audited revision has, under their present names.
struct Work {
  CommitNumber commit = 0;
  std::vector<FileId> files;  ///< Sorted; without those that it only moved.
  bool is_recent = false;
};

constexpr size_t kBulkFiles = 100;

/// An import or a sweep over the tree says nothing about who knows a file, or how often it breaks.
bool is_bulk(const Commit& commit);

/// One for each commit of `ancestry` that has changes of its own, in the same order.
std::vector<Work> follow_files(const Log& log, const std::vector<CommitNumber>& ancestry,
                               const Tree& tree);

}  // namespace assay::history
