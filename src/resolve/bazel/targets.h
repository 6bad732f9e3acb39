#pragma once

#include "resolve/build/build_targets.h"
#include "resolve/build/folder_index.h"

namespace assay::resolve::bazel {

/// Adds the targets of the BUILD files that compile C-family code, by their full labels.
void add_targets(const FolderIndex& folders, BuildTargets& targets);

}  // namespace assay::resolve::bazel
