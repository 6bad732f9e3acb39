#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "extract/cpp/tokens.h"

namespace assay::extract {

struct CommentLine {
  int line = 0;
  std::string_view text;  ///< Trimmed and without comment markers; it points into the source.
};

/// Comments on consecutive lines, with no code between them.
struct CommentBlock {
  std::string_view source;  ///< From the first marker to the last.
  int line = 0;
  int end_line = 0;
  uint32_t next_token = 0;
  bool is_trailing = false;

  std::vector<CommentLine> lines() const;
  /// Whether it ends like "For example:".
  bool introduces() const;
};

std::vector<CommentBlock> comment_blocks(const TokenizedFile& file);

}  // namespace assay::extract
