#include "extract/docs/comment_blocks.h"

#include <algorithm>

#include "support/text.h"

namespace assay::extract {
namespace {

std::string_view without_markers(std::string_view text) {
  text = trim(text);
  if (text.ends_with("*/")) text.remove_suffix(2);
  while (text.starts_with('/') || text.starts_with('*') || text.starts_with('!'))
    text.remove_prefix(1);
  return trim(text);
}

}  // namespace

std::vector<CommentLine> CommentBlock::lines() const {
  std::vector<CommentLine> result;
  result.reserve(end_line - line + 1);
  for (std::string_view rest = source; !rest.empty();)
    result.push_back({line + static_cast<int>(result.size()), without_markers(take_line(rest))});
  return result;
}

bool CommentBlock::introduces() const {
  // A heading may be underlined.
  const size_t last = source.find_last_not_of("/*-=~_# \t\r\n");
  return last != std::string_view::npos && source[last] == ':';
}

std::vector<CommentBlock> comment_blocks(const TokenizedFile& file) {
  std::vector<CommentBlock> blocks;
  for (const Comment& comment : file.comments) {
    const bool continues = !blocks.empty() && !comment.is_trailing && !blocks.back().is_trailing &&
                           blocks.back().next_token == comment.next_token &&
                           blocks.back().end_line + 1 >= comment.line;
    if (!continues) {
      blocks.push_back({comment.text, comment.line, 0, comment.next_token, comment.is_trailing});
    }
    CommentBlock& block = blocks.back();
    block.source = {block.source.data(), comment.text.data() + comment.text.size()};
    block.end_line = comment.end_line;
  }
  return blocks;
}

}  // namespace assay::extract
