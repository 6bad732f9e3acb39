#pragma once

#include "analyze/registrations/backend_folders.h"
#include "resolve/macros/macro_table.h"

namespace assay::analyze {

/// For each set of sibling backends, the macro that names the most operators in them, each about
/// once. Its own name need not say that it registers.
resolve::NameSet find_folder_macros(const Tree& tree, const BackendFolders& folders,
                                    const Vocabulary& vocabulary);

}  // namespace assay::analyze
