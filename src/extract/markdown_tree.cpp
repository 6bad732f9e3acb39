#include "extract/markdown_tree.h"

#include <algorithm>
#include <cstring>
#include <memory_resource>

#include <cmark-gfm-core-extensions.h>
#include <fmt/format.h>

#include "assay/error.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kMaxDocumentBytes = size_t{4} << 20;
// cmark-gfm takes quadratic time on deep containers, unclosed openers and wide rows.
constexpr size_t kMaxLeadingMarks = 1000;
constexpr int kMaxOpenersInParagraph = 5000;
constexpr ptrdiff_t kMaxBarsInRow = 1000;
/// It copies a link's target for each reference, and fills each row up to its table's width.
constexpr size_t kMaxTreeBytes = size_t{256} << 20;

void check_markdown_limits(std::string_view text, MarkdownTree::Tables tables) {
  if (text.size() > kMaxDocumentBytes) {
    throw Error(fmt::format("a document of more than {} bytes", kMaxDocumentBytes));
  }
  int openers = 0;
  for (const std::string_view line : split_lines(text)) {
    const std::string_view marks = line.substr(0, line.find_first_not_of(" \t>*+-.)0123456789"));
    if (marks.size() > kMaxLeadingMarks && marks.find_first_not_of('-') != std::string_view::npos) {
      throw Error("quotes or lists are nested too deeply");
    }
    if (tables == MarkdownTree::Tables::kParsed && std::ranges::count(line, '|') > kMaxBarsInRow) {
      throw Error(fmt::format("a table has more than {} columns", kMaxBarsInRow));
    }
    if (trim(line).empty()) openers = 0;
    for (size_t at = 0; at + 1 < line.size(); ++at) {
      openers += is_one_of(line.substr(at, 2), {"![", "<!", "<?"}) ? 1 : 0;
    }
    if (openers > kMaxOpenersInParagraph) throw Error("too many images or comments in a paragraph");
  }
}

}  // namespace

/// cmark-gfm aborts the process if it gets no memory, so its allocator throws instead. The arena
/// owns all that the interrupted parser leaves behind.
class MarkdownTree::Arena {
 public:
  Arena() { current = this; }

  static cmark_mem* allocator() {
    static cmark_mem functions = {
        [](size_t count, size_t size) { return current->take(count * size); },
        [](void* block, size_t size) { return current->grow(block, size); }, [](void*) {}};
    return &functions;
  }

 private:
  /// Zeroed memory, with its size before it.
  void* take(size_t size) {
    taken_ += sizeof(size_t) + size;
    if (taken_ > kMaxTreeBytes) {
      throw Error(fmt::format("its parse tree is larger than {} MiB", kMaxTreeBytes >> 20));
    }
    auto* header = static_cast<size_t*>(memory_.allocate(sizeof(size_t) + size, alignof(size_t)));
    *header = size;
    return std::memset(header + 1, 0, size);
  }

  void* grow(void* block, size_t size) {
    if (block == nullptr) return take(size);
    const size_t old_size = static_cast<size_t*>(block)[-1];
    return size <= old_size ? block : std::memcpy(take(size), block, old_size);
  }

  /// cmark-gfm passes its allocator no context.
  static inline thread_local Arena* current = nullptr;

  std::pmr::monotonic_buffer_resource memory_;
  size_t taken_ = 0;
};

MarkdownTree::MarkdownTree(std::string_view text, Tables tables)
    : arena_(std::make_unique<Arena>()) {
  static cmark_syntax_extension* const table_syntax = [] {
    cmark_gfm_core_extensions_ensure_registered();
    return cmark_find_syntax_extension("table");
  }();
  check_markdown_limits(text, tables);
  cmark_parser* parser = cmark_parser_new_with_mem(CMARK_OPT_DEFAULT, Arena::allocator());
  if (tables == Tables::kParsed) cmark_parser_attach_syntax_extension(parser, table_syntax);
  cmark_parser_feed(parser, text.data(), text.size());
  root_ = cmark_parser_finish(parser);
}

MarkdownTree::~MarkdownTree() = default;

}  // namespace assay::extract
