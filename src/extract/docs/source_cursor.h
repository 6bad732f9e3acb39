#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace assay::extract {

/// Follows a walk of Markdown's inline nodes through the source. cmark-gfm's own positions drift
/// after link definitions, and after links and code spans that hold a line break.
class SourceCursor {
 public:
  explicit SourceCursor(std::string_view source);

  void go_to_line(int line);
  /// Moves past the text and returns where it starts. Stays if it is not near, as when the source
  /// spells it with escapes.
  size_t pass(std::string_view text);
  /// Moves past the "](target)" or "][label]" that ends a link.
  void pass_link_end();
  int line_at(size_t position) const;

 private:
  std::string_view source_;
  std::vector<size_t> line_starts_;
  size_t position_ = 0;
};

}  // namespace assay::extract
