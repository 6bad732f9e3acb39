#include "extract/docs/comment_blocks.h"

#include <algorithm>

#include "support/text.h"

namespace assay::extract {
namespace {

std::string_view without_markers(std::string_view text) {
  text = trim(text);
  if (text.ends_with("*/")) text.remove_suffix(2);
  text.remove_prefix(std::min(text.find_first_not_of("/*!"), text.size()));
  return trim(text);
}

}  // namespace

std::vector<CommentBlock> comment_blocks(const TokenizedFile& file) {
  std::vector<CommentBlock> blocks;
  for (const Comment& comment : file.comments) {
    const bool continues = !blocks.empty() && !comment.is_trailing && !blocks.back().is_trailing &&
                           blocks.back().next_token == comment.next_token &&
                           blocks.back().end_line + 1 >= comment.line;
    if (!continues) {
      blocks.push_back(
          {comment.text, {}, comment.line, 0, comment.next_token, comment.is_trailing});
    }
    CommentBlock& block = blocks.back();
    block.source = {block.source.data(), comment.text.data() + comment.text.size()};
    block.end_line = comment.end_line;
    int line = comment.line;
    for (std::string_view rest = comment.text; !rest.empty();) {
      const size_t end = std::min(rest.find('\n'), rest.size() - 1) + 1;
      block.lines.push_back({line++, without_markers(rest.substr(0, end))});
      rest.remove_prefix(end);
    }
  }
  return blocks;
}

}  // namespace assay::extract
