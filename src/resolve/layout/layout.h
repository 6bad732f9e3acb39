#pragma once

#include "config/config.h"
#include "model/tree.h"

namespace assay::resolve {

/// Gives every file its role, its purpose and its module, and every module its parent.
void assign_layout(Tree& tree, const config::Config& config);

/// Whether the file's name or folder says that it holds licence terms: LICENSE, COPYING.txt,
/// LICENSE-MIT, NOTICE or licenses/zlib.md, but not license.py.
bool is_license_file(const File& file);

/// The lower-case names in a list of the settings.
StringSet name_set(const config::Setting& names);

}  // namespace assay::resolve
