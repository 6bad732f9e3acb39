#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace assay::git {

/// Lines that one text has in place of another's. Lines count from 0, and ends are exclusive.
struct Hunk {
  uint32_t old_begin = 0;
  uint32_t old_end = 0;
  uint32_t new_begin = 0;
  uint32_t new_end = 0;
};

/// Whether any of the new text's lines from `begin` up to `end` matters.
using LineFilter = std::function<bool(uint32_t begin, uint32_t end)>;

/// In order, and as `git blame` would find them. A stretch that does not matter may be one hunk.
std::vector<Hunk> diff_lines(std::string_view before, std::string_view after,
                             const LineFilter& matters = {});

}  // namespace assay::git
