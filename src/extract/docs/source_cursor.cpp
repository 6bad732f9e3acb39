#include "extract/docs/source_cursor.h"

#include <algorithm>

#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kSearchBytes = 2048;
constexpr size_t kProbeBytes = 24;

}  // namespace

SourceCursor::SourceCursor(std::string_view source) : source_(source), line_starts_{0} {
  for (size_t at = 0; at < source.size(); ++at) {
    if (source[at] == '\n') line_starts_.push_back(at + 1);
  }
}

void SourceCursor::go_to_line(int line) {
  position_ =
      line_starts_[std::clamp<size_t>(static_cast<size_t>(line), 1, line_starts_.size()) - 1];
}

size_t SourceCursor::pass(std::string_view text) {
  // A space may stand for a line break, and other punctuation for an escape or an entity.
  const std::string_view words = trim(text);
  const std::string_view probe = words.substr(0, std::min(words.find_first_of(" \n"), kProbeBytes));
  std::string_view near = source_.substr(position_, kSearchBytes);
  near = near.substr(0, std::min(near.find("\n\n"), near.find("\n\r\n")));
  const size_t found = probe.empty() ? std::string_view::npos : near.find(probe);
  if (found == std::string_view::npos) return position_;
  const size_t start = position_ + found;
  const std::string_view rest = source_.substr(start);
  position_ = start + static_cast<size_t>(std::ranges::mismatch(words, rest).in1 - words.begin());
  return start - std::min(start, static_cast<size_t>(words.data() - text.data()));
}

void SourceCursor::pass_link_end() {
  const std::string_view near = source_.substr(position_, kSearchBytes);
  const size_t open = near.find_first_not_of("*_` ");
  if (open == std::string_view::npos || !is_one_of(near.substr(open, 2), {"](", "]["})) return;
  const size_t close = near.find(near[open + 1] == '(' ? ')' : ']', open + 2);
  if (close != std::string_view::npos) position_ += close + 1;
}

int SourceCursor::line_at(size_t position) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, position) - line_starts_.begin());
}

}  // namespace assay::extract
