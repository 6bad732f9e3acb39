#pragma once

#include <string>
#include <vector>

#include "config/config.h"
#include "model/tree.h"

namespace assay::resolve {

/// Gives every file its role and its module. The module of a vendored file is the copied
/// project's folder, the file itself if it is a whole library, or "." if the project is not known.
void assign_layout(Tree& tree, const config::Config& config);

/// For each file, its module if it is vendored, or "".
std::vector<std::string> find_vendored(const Tree& tree, const config::Setting& layout);
void assign_purposes(Tree& tree, const config::Config& config);
/// For the files that have no module yet; they must have their roles.
void assign_modules(Tree& tree, const config::Config& config);

/// Whether the file's name or folder says that it holds licence terms: LICENSE, COPYING.txt,
/// LICENSE-MIT, NOTICE or licenses/zlib.md, but not license.py.
bool is_license_file(const File& file);

/// The lower-case names in a list of the settings.
StringSet name_set(const config::Setting& names);

}  // namespace assay::resolve
