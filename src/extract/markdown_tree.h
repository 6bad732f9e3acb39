#pragma once

#include <memory>
#include <string_view>

#include <cmark-gfm.h>

namespace assay::extract {

/// A document as cmark-gfm parses it, within limits on time and memory that cmark-gfm lacks. A
/// thread may have one at a time.
class MarkdownTree {
 public:
  enum class Tables : bool { kAsText, kParsed };

  /// Throws Error past a limit, as may the functions of cmark-gfm that read the tree.
  MarkdownTree(std::string_view text, Tables tables);
  MarkdownTree(const MarkdownTree&) = delete;
  MarkdownTree& operator=(const MarkdownTree&) = delete;
  ~MarkdownTree();

  cmark_node* root() const { return root_; }

 private:
  class Arena;

  std::unique_ptr<Arena> arena_;
  cmark_node* root_ = nullptr;
};

}  // namespace assay::extract
