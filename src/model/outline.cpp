#include "model/outline.h"

#include <algorithm>

#include "assay/error.h"

namespace assay {
namespace {

/// Numbers take seven bits a byte, with the sign in the lowest bit.
class OutlineWriter {
 public:
  explicit OutlineWriter(const Outline& outline) : outline_(outline) {}

  template <typename Number>
  void number(const Number& value, int64_t base = 0) {
    const int64_t offset = static_cast<int64_t>(value) - base;
    auto bits = static_cast<uint64_t>(offset < 0 ? -2 * offset - 1 : 2 * offset);
    for (; bits >= 0x80; bits >>= 7) bytes += static_cast<char>(bits | 0x80);
    bytes += static_cast<char>(bits);
  }

  void text(std::string_view value) {
    number(value.size());
    bytes += value;
  }

  void span(Tokens value) {
    const ptrdiff_t begin = value.data() == nullptr ? 0 : value.data() - outline_.tokens.data();
    number(begin, last_begin_);
    number(value.size());
    last_begin_ = begin;
  }

  void token(const Token* value) { span({value, 1}); }
  void length(const auto& list) { number(list.size()); }

  std::string bytes;

 private:
  const Outline& outline_;
  ptrdiff_t last_begin_ = 0;
};

class OutlineUnpacker {
 public:
  OutlineUnpacker(const Outline& outline, std::string_view bytes)
      : outline_(outline), bytes_(bytes) {}

  template <typename Number>
  void number(Number& value, int64_t base = 0) {
    uint64_t bits = 0;
    for (unsigned shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
      require(!bytes_.empty() && shift < 35);
      byte = static_cast<unsigned char>(bytes_.front());
      bytes_.remove_prefix(1);
      bits |= uint64_t{byte & 0x7F} << shift;
    }
    const auto half = static_cast<int64_t>(bits / 2);
    value = static_cast<Number>(base + (bits % 2 == 0 ? half : -half - 1));
  }

  void text(std::string_view& value) {
    const size_t size = size_up_to(bytes_.size());
    value = bytes_.substr(0, size);
    bytes_.remove_prefix(value.size());
  }

  void span(Tokens& value) {
    number(last_begin_, static_cast<int64_t>(last_begin_));
    require(last_begin_ <= outline_.tokens.size());
    value = Tokens(outline_.tokens).subspan(last_begin_);
    value = value.first(size_up_to(value.size()));
  }

  void token(const Token*& value) {
    Tokens one;
    span(one);
    require(one.size() == 1);
    value = one.data();
  }

  void length(auto& list) { list.resize(size_up_to(bytes_.size())); }

 private:
  static void require(bool holds) {
    if (!holds) throw Error("a cached outline is damaged");
  }

  size_t size_up_to(size_t most) {
    size_t size = 0;
    number(size);
    require(size <= most);
    return size;
  }

  const Outline& outline_;
  std::string_view bytes_;
  size_t last_begin_ = 0;
};

/// Field by field and as differences, which compresses best.
void transfer_outline(auto& coder, Outline& outline) {
  coder.length(outline.tokens);
  coder.number(outline.code_size);
  for (Token& token : outline.tokens) {
    coder.text(token.text);
    coder.number(token.kind);
    token.lone_sign = Token::sign_of(token.text, token.kind);
  }
  int last = 0;
  for (Token& token : outline.tokens) {
    coder.number(token.line, last);
    last = token.line;
  }
  for (Token& token : outline.tokens) {
    if (token.kind == TokenKind::kPunctuation) coder.number(token.partner);
  }
  coder.length(outline.innermost_blocks);
  for (int& block : outline.innermost_blocks) {
    coder.number(block, last);
    last = block;
  }
  coder.length(outline.blocks);
  for (Outline::Block& block : outline.blocks) {
    coder.span(block.condition);
    coder.span(block.body);
    coder.number(block.line);
    coder.number(block.is_loop);
    coder.number(block.is_else);
    coder.number(block.parent);
  }
  coder.length(outline.assignments);
  for (Outline::Assignment& assignment : outline.assignments) {
    coder.token(assignment.name);
    coder.span(assignment.value);
    coder.text(assignment.type);
    coder.number(assignment.is_constant);
    coder.number(assignment.is_macro);
  }
  coder.length(outline.calls);
  for (Outline::Call& call : outline.calls) {
    coder.token(call.name);
    coder.span(call.arguments);
    coder.text(call.receiver);
  }
  coder.length(outline.directives);
  for (Outline::Directive& directive : outline.directives) {
    coder.span(directive.operands);
    coder.number(directive.line);
    coder.number(directive.is_definition);
  }
}

}  // namespace

Outline::Outline(std::string_view packed) {
  OutlineUnpacker unpacker(*this, packed);
  transfer_outline(unpacker, *this);
}

PackedOutline Outline::pack() {
  OutlineWriter writer(*this);
  transfer_outline(writer, *this);
  return std::move(writer.bytes);
}

const Token& Outline::beside(const Token* token, ptrdiff_t offset) const {
  static const Token kNone;
  if (token == &kNone) return kNone;
  const ptrdiff_t at = token - tokens.data() + offset;
  return at >= 0 && at < std::ssize(code()) ? tokens[at] : kNone;
}

const Outline::Block* Outline::block_at(const Token* token) const {
  const int block = innermost_blocks[token - tokens.data()];
  return block < 0 ? nullptr : &blocks[block];
}

const Outline::Block* Outline::parent_of(const Block& block) const {
  return block.parent < 0 ? nullptr : &blocks[block.parent];
}

Tokens inside(const Token* open) {
  return {open + 1, static_cast<size_t>(std::max(open->partner - 1, 0))};
}

std::vector<Tokens> arguments_of(Tokens list) {
  std::vector<Tokens> arguments;
  if (list.empty()) return arguments;
  size_t start = 0;
  for (size_t at = 0; at < list.size(); at += 1 + std::max(list[at].partner, 0)) {
    if (!list[at].is(",")) continue;
    arguments.push_back(list.subspan(start, at - start));
    start = at + 1;
  }
  arguments.push_back(list.subspan(start));
  return arguments;
}

bool has_token(Tokens tokens, std::string_view text) {
  return std::ranges::find(tokens, text, &Token::text) != tokens.end();
}

}  // namespace assay
