#pragma once

// What comments say to tools, in any language.

#include <string_view>
#include <vector>

#include "model/language.h"
#include "model/syntax.h"

namespace assay::extract {

/// The line where the comments before the first code say that a tool wrote the file, or 0. A
/// generator holds the same words further down, in the text that it writes.
int find_generated_banner(Language language, std::string_view text);

/// Throws Error if they are too large.
std::vector<IgnoreComment> find_ignore_comments(std::string_view text);

}  // namespace assay::extract
