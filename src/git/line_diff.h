#pragma once

#include <cstdint>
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

/// In order, and as `git blame` would find them.
std::vector<Hunk> diff_lines(std::string_view before, std::string_view after);

}  // namespace assay::git
