#pragma once

#include <string>

#include "analyze/advisories/advisory.h"
#include "support/workers.h"

namespace assay::analyze {

/// Reads a file, a zip, or a folder of either; a file may be compressed with gzip. Throws Error if
/// the path cannot be read or holds no record at all.
Advisories load_advisories(const std::string& path, const SubjectFilter& is_wanted,
                           const Workers& workers);

/// Changes when any of those files does. Empty for no path.
std::string advisories_digest(const std::string& path);

}  // namespace assay::analyze
