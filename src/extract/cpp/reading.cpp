#include "extract/cpp/reading.h"

#include "assay/error.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kMostLooksPerToken = 150;
constexpr size_t kSpareLooks = 100'000;

}  // namespace

Reading::Reading(const TokenizedFile& file, std::vector<uint32_t> positions)
    : file_(file),
      positions_(std::move(positions)),
      pairs_(pair_brackets(file, positions_)),
      looks_left_(size() * kMostLooksPerToken + kSpareLooks) {}

void Reading::refuse() { throw Error("its declarations are too tangled to parse in linear time"); }

const HiddenBlock* Reading::hidden_block(size_t at) const {
  const auto block = std::ranges::lower_bound(pairs_.hidden_blocks, at, {}, &HiddenBlock::head);
  return block != pairs_.hidden_blocks.end() && block->head == at ? &*block : nullptr;
}

bool Reading::ends_declaration(size_t at) const {
  const char c = (*this)[at].sign();
  return c == ';' || c == '}' || at >= size();
}

size_t Reading::match_angles(size_t at, bool spaced_is_comparison) const {
  int depth = 1;
  for (size_t next = at + 1; !ends_declaration(next); next = after(next)) {
    const Token& token = (*this)[next];
    if (token.kind != TokenKind::kPunctuation) continue;
    if (token.is("<")) {
      const Token& before = (*this)[next - 1];
      if (before.is_word() && (!spaced_is_comparison || before.touches(token))) ++depth;
    } else if (token.is(">") || token.is(">>")) {
      depth -= static_cast<int>(token.text.size());
      if (depth <= 0) return next + 1;
    } else if (token.is(")") ||
               (token.is("{") && !is_one_of((*this)[after(next)].text,
                                            {">", ">>", ",", "&&", "||", "==", ".", "?", "..."}))) {
      break;
    }
  }
  return at;
}

size_t Reading::after_angles(size_t at) const {
  if (!(*this)[at].is("<")) return at;
  const size_t end = match_angles(at, false);
  return end != at ? end : match_angles(at, true);
}

size_t Reading::after_term(size_t at) const {
  return (*this)[at].is_word() ? after_angles(at + 1) : after(at);
}

std::string Reading::spell(size_t begin, size_t end) const {
  std::vector<Token> tokens;
  for (size_t at = begin; at < std::min(end, size()); ++at) tokens.push_back((*this)[at]);
  return extract::spell(tokens);
}

}  // namespace assay::extract
