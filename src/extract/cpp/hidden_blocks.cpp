#include "extract/cpp/hidden_blocks.h"

#include <algorithm>

#include "extract/cpp/record_head.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr uint32_t kLongestBlockHead = 200;

class HiddenBlockFinder {
 public:
  HiddenBlockFinder(const TokenizedFile& file, std::span<const uint32_t> positions)
      : file_(file), positions_(positions) {}

  std::vector<HiddenBlock> run() {
    for (uint32_t at = 0; at < positions_.size(); ++at) {
      if (token(at).is("}")) {
        close(at);
        continue;
      }
      if (starts_statement(at)) read_statement(at);
      if (token(at).is("{")) ++depth_;
    }
    std::ranges::sort(blocks_, {}, &HiddenBlock::head);
    return std::move(blocks_);
  }

 private:
  struct Candidate {
    uint32_t head;
    uint32_t first;
    size_t indent;
    int depth;
  };

  const Token& token(uint32_t at) const { return file_.code[positions_[at]]; }
  size_t indent(uint32_t at) const { return indent_of(token(at), file_.source); }
  bool starts_line(uint32_t at) const { return at == 0 || token(at - 1).line < token(at).line; }
  bool has_candidate() const { return !open_.empty() && open_.back().depth == depth_; }
  bool is_label(uint32_t at) const { return access_named(token(at).text) != Access::kNone; }

  bool starts_statement(uint32_t at) const {
    return starts_line(at) && (at == 0 || is_macro_case(token(at - 1).text) ||
                               is_one_of(token(at - 1).text, {";", "{", "}", ":", ")", ">"}));
  }

  /// Zero if the arguments do not end soon, or nothing follows them.
  uint32_t after_macro(uint32_t name) const {
    int nesting = 0;
    for (uint32_t at = name + 1; at < positions_.size() && at < name + kLongestBlockHead; ++at) {
      if (nesting == 0 && (at > name + 1 || !token(at).is("("))) return at;
      nesting += nesting_step(token(at));
    }
    return 0;
  }

  /// Some write the brace in a comment, for their editor.
  bool has_brace_before(uint32_t at) const {
    const std::string_view gap(token(at - 1).text.end(), token(at).text.begin());
    return trim(gap.substr(0, gap.find('\n'))).ends_with('{');
  }

  void read_statement(uint32_t at) {
    const size_t own = indent(at);
    while (has_candidate() && own <= open_.back().indent && !is_label(at)) open_.pop_back();
    if (token(at).kind != TokenKind::kIdentifier || !is_macro_case(token(at).text)) return;
    const uint32_t first = after_macro(at);
    if (first == 0 || !starts_line(first) || token(first).is("{")) return;
    if (indent(first) > own || (is_label(first) && indent(first) == own) ||
        has_brace_before(first)) {
      open_.push_back({at, first, own, depth_});
    }
  }

  void close(uint32_t at) {
    for (; has_candidate(); open_.pop_back()) {
      if (!starts_line(at) || indent(at) != open_.back().indent) continue;
      blocks_.push_back({open_.back().head, open_.back().first, at});
      open_.pop_back();
      return;
    }
    --depth_;
  }

  const TokenizedFile& file_;
  std::span<const uint32_t> positions_;
  std::vector<Candidate> open_;
  std::vector<HiddenBlock> blocks_;
  int depth_ = 0;  ///< In braces that are written out.
};

}  // namespace

size_t indent_of(const Token& token, std::string_view source) {
  const auto offset = static_cast<size_t>(token.text.data() - source.data());
  return offset - (source.rfind('\n', offset) + 1);
}

std::vector<HiddenBlock> find_hidden_blocks(const TokenizedFile& file,
                                            std::span<const uint32_t> positions) {
  return HiddenBlockFinder(file, positions).run();
}

}  // namespace assay::extract
