#pragma once

#include <string>

#include "config/config.h"
#include "model/tree.h"
#include "store/index.h"

namespace assay::scan {

/// Adds the rows of each `operator_table` that is declared as SQL to a revision whose facts are
/// committed. Throws Error with the file and line of a declaration that is broken.
void add_queried_tables(store::Index& index, const std::string& index_path,
                        store::RevisionId revision, const Tree& tree, const config::Config& config);

}  // namespace assay::scan
