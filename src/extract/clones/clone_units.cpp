#include "model/clone_units.h"

#include <algorithm>
#include <limits>

#include "extract/extractors.h"
#include "extract/marks/bodies.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kMaxStatementWeight = 40;
/// An interface dictates a function's head, so a long one is little evidence of copying.
constexpr size_t kMaxHeadWeight = 10;
constexpr size_t kMinTableTokens = 40;

/// A long braced list with a comma for every few tokens.
bool is_data_table(std::span<const Token> tokens) {
  if (tokens.size() < kMinTableTokens) return false;
  const auto open = std::ranges::find(tokens, '{', &Token::sign);
  const auto size = static_cast<size_t>(tokens.end() - open);
  const auto commas =
      static_cast<size_t>(std::ranges::count(open, tokens.end(), ',', &Token::sign));
  return size >= kMinTableTokens && commas * 6 >= size;
}

class UnitCutter {
 public:
  explicit UnitCutter(std::span<const Token> code) : code_(code) {}

  void cut(const Body& body) {
    add(body.first, body.open + 1, kMaxHeadWeight);
    size_t start = body.open + 1;
    int for_semicolons = 0;
    for (size_t i = start; i < body.end; ++i) {
      const Token& token = code_[i];
      const char mark = token.sign();
      if (i == start && (token.is_disabled || mark == '{' || mark == '}' || mark == ';')) {
        if (!token.is_disabled) extend_last(token);
        ++start;
      } else if (token.is("for")) {
        for_semicolons = 2;
      } else if ((mark == ';' && for_semicolons-- <= 0) || (mark == '{' && opens_block(i))) {
        add(start, i + 1, kMaxStatementWeight);
        start = i + 1;
        for_semicolons = 0;
      }
    }
  }

  CloneUnits take() { return std::move(result_); }

 private:
  bool opens_block(size_t brace) const {
    return is_one_of(code_[brace - 1].text, {")", "else", "do", "try", ":"});
  }

  void add(size_t first, size_t end, size_t max_weight) {
    const auto tokens = code_.subspan(first, end - first);
    CloneUnit& unit = result_.units.emplace_back();
    unit.line = tokens.front().line;
    size_t size = 0;
    for (const Token& token : tokens) size += token.text.size() + 1;
    text_.assign(size, ' ');
    for (char* out = text_.data(); const Token& token : tokens) {
      *out = token.text[0];
      if (token.text.size() > 1) token.text.copy(out, token.text.size());
      out += token.text.size() + 1;
      extend_last(token);
    }
    // A raw string keeps its line ends, which differ between checkouts.
    if (contains(text_, "\r")) std::erase(text_, '\r');
    unit.hash = static_cast<uint32_t>(hash64(text_));
    if (is_data_table(tokens)) {
      unit.code_lines = 0;
    } else {
      unit.weight = static_cast<uint8_t>(std::min(tokens.size(), max_weight));
    }
  }

  void extend_last(const Token& token) {
    CloneUnit& unit = result_.units.back();
    unit.end_line = token.line;
    if (token.line == counted_line_) return;
    counted_line_ = token.line;
    if (unit.code_lines < std::numeric_limits<uint16_t>::max()) ++unit.code_lines;
  }

  std::span<const Token> code_;
  CloneUnits result_;
  std::string text_;
  int counted_line_ = 0;
};

}  // namespace

CloneUnits extract_clone_units(const TokenizedFile& file, const ParsedFile& parsed) {
  UnitCutter cutter(file.code);
  for (const Body& body : outermost_bodies(file, parsed)) cutter.cut(body);
  return cutter.take();
}

}  // namespace assay::extract
