#pragma once

#include <vector>

#include "git/objects.h"
#include "history/log.h"

namespace assay::history {

/// Fills a commit's `edits` and `taken` by comparing its tree with those of its parents. Returns
/// false if a tree cannot be read.
bool find_edits(git::ObjectReader& reader, const git::ObjectId& tree,
                const std::vector<git::ObjectId>& parent_trees, Interner& paths, Commit& commit);

}  // namespace assay::history
