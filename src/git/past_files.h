#pragma once

#include <string>

#include "git/repository.h"

namespace assay::git {

/// The id of the blob at `path` in a commit; empty if there is none, or if objects are missing.
std::string blob_at(const Repository& repository, const std::string& commit,
                    const std::string& path);
/// Empty if the blob is missing or too large.
std::string blob_text(const Repository& repository, const std::string& blob);

}  // namespace assay::git
