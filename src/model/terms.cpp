#include "model/terms.h"

#include <memory>

namespace assay {
namespace {

constexpr uint8_t kKindBits = 63;
constexpr uint8_t kHasFlags = 64;
constexpr uint8_t kHasLine = 128;

constexpr size_t kMostBytesOfTerm = 17;

void put_number(char*& out, uint32_t number) {
  for (; number >= 128; number >>= 7) *out++ = static_cast<char>(number | 128);
  *out++ = static_cast<char>(number);
}

uint32_t take_number(const char*& at) {
  uint32_t number = 0;
  for (int shift = 0;; shift += 7) {
    const auto byte = static_cast<uint8_t>(*at++);
    number |= static_cast<uint32_t>(byte & 127) << shift;
    if (byte < 128) return number;
  }
}

}  // namespace

const Term* Term::find(Kind wanted) const {
  for (const Term& child : children()) {
    if (child.kind == wanted) return &child;
  }
  return nullptr;
}

const Term& Term::last_part() const {
  const Term* last = this;
  if (kind == Kind::kPath) {
    for (const Term& part : children()) last = &part;
  }
  return *last;
}

std::string pack_terms(std::span<const Term> terms) {
  if (terms.empty()) return {};
  const auto buffer = std::make_unique_for_overwrite<char[]>((terms.size() + 1) * kMostBytesOfTerm);
  char* out = buffer.get();
  put_number(out, static_cast<uint32_t>(terms.size()));
  int line = 0;
  for (const Term& term : terms) {
    *out++ = static_cast<char>(static_cast<uint8_t>(term.kind) | (term.flags ? kHasFlags : 0) |
                               (term.line != line ? kHasLine : 0));
    if (term.flags != 0) *out++ = static_cast<char>(term.flags);
    if (const int step = term.line - line; step != 0) {
      put_number(out, static_cast<uint32_t>(step > 0 ? step * 2 : -step * 2 + 1));
    }
    line = term.line;
    put_number(out, term.name);
    put_number(out, term.size);
  }
  return {buffer.get(), out};
}

std::vector<Term> unpack_terms(std::string_view packed, std::span<const uint32_t> names) {
  if (packed.empty()) return {};
  const char* at = packed.data();
  std::vector<Term> terms(take_number(at));
  int line = 0;
  for (Term& term : terms) {
    const auto head = static_cast<uint8_t>(*at++);
    term.kind = static_cast<Term::Kind>(head & kKindBits);
    if ((head & kHasFlags) != 0) term.flags = static_cast<uint8_t>(*at++);
    if ((head & kHasLine) != 0) {
      const auto step = static_cast<int>(take_number(at));
      line += step % 2 == 0 ? step / 2 : -(step / 2);
    }
    term.line = line;
    term.name = names[take_number(at)];
    term.size = take_number(at);
  }
  return terms;
}

}  // namespace assay
