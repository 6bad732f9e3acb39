#pragma once

#include <string_view>
#include <vector>

#include "git/objects.h"

namespace assay::git {

/// Replaces each signature with the one that the text of a `.mailmap` gives for it.
void apply_mailmap(std::string_view mailmap, std::vector<Signature>& signatures);

}  // namespace assay::git
