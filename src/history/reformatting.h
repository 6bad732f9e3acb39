#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "git/line_diff.h"
#include "git/objects.h"

namespace assay::history {

/// The commits that a `.git-blame-ignore-revs` lists, sorted.
std::vector<git::ObjectId> read_ignored_commits(std::string_view text);

/// For each new line of a hunk in a commit that blame ignores, the old line that it most likely
/// was, or nothing if it resembles none.
std::vector<std::optional<uint32_t>> guess_old_lines(const std::vector<std::string_view>& before,
                                                     const std::vector<std::string_view>& after,
                                                     const git::Hunk& hunk);

}  // namespace assay::history
