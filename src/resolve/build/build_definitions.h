#pragma once

#include "model/rows.h"
#include "resolve/build/folder_index.h"

namespace assay::resolve {

/// Reads the scripts as written, so that a condition keeps the options' names and not their values.
void tabulate_definitions(const FolderIndex& folders, Rows& rows);

}  // namespace assay::resolve
