#pragma once

#include <string>

#include "config/config.h"
#include "model/tree.h"
#include "store/reader.h"

namespace assay::scan {

/// The rows of each `operator_table` that is declared as SQL, for a revision whose facts are
/// committed. Throws Error with the file and line of a declaration that is broken.
Rows read_queried_tables(const std::string& index_path, store::RevisionId revision,
                         const Tree& tree, const config::Config& config);

}  // namespace assay::scan
