#pragma once

// The settings that hold globs over the audited tree: modules, layers, roles, forbid and suppress.

#include <string>
#include <vector>

#include "config/setting.h"
#include "model/tree.h"

namespace assay::config {

/// Respells "./src", "/src" and "src\io" as the tree spells its paths.
void normalize_paths(Setting& document);

/// A sentence for each glob that matches no file, with the place where it was written.
std::vector<std::string> unmatched_paths(Setting document, const Tree& tree);

/// Files outside the scanned subfolder count too.
bool matches_some_file(const Tree& tree, const std::string& glob);

}  // namespace assay::config
