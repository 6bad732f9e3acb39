#pragma once

// Finds paths and symbols in running text, for documents and comments alike.

#include <cstddef>
#include <string_view>
#include <vector>

#include "model/mention.h"

namespace assay::extract {

/// No path or name is longer.
constexpr size_t kMaxMentionBytes = 300;

/// The words of `text` that read as paths of a repository. They point into `text`.
std::vector<std::string_view> find_paths(std::string_view text);
/// Whether all of a code span reads as a path, in any script.
bool is_path(std::string_view span);
/// The name in a code span such as `ns::Run(x)`, `pkg.nn.Linear` or `-DWITH_X=ON`; else empty.
std::string_view symbol_in(std::string_view span);
/// The words of `text` that are marked as code: by backticks, by "::" or by "()".
std::vector<std::string_view> find_symbols(std::string_view text);
/// Whether a name is unlikely to be an ordinary word: snake_case, CamelCase or MACRO_CASE.
bool is_distinctive(std::string_view name);
/// Judges the words around `position`, within its paragraph.
Mention::Tone tone_at(std::string_view text, size_t position);

}  // namespace assay::extract
