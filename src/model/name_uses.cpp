#include "model/name_uses.h"

namespace assay {
namespace {

// A use is the number 1 + (lines since the last) * 9 + before * 3 + after, in groups of seven bits.
// The qualifier follows a use that has one. A zero ends the uses of a name.
constexpr uint64_t kSides = 3;
constexpr unsigned kMoreBit = 0x80;

void put_number(uint64_t number, std::string& packed) {
  for (; number >= kMoreBit; number /= kMoreBit) packed += static_cast<char>(number | kMoreBit);
  packed += static_cast<char>(number);
}

uint64_t take_number(std::string_view& packed) {
  uint64_t number = 0;
  for (uint64_t scale = 1; !packed.empty(); scale *= kMoreBit) {
    const auto byte = static_cast<unsigned char>(packed.front());
    packed.remove_prefix(1);
    number += (byte % kMoreBit) * scale;
    if (byte < kMoreBit) break;
  }
  return number;
}

}  // namespace

void NameUses::append(std::span<const NameUse> uses) {
  int line = 0;
  for (const NameUse& use : uses) {
    const auto lines = static_cast<uint64_t>(use.line - line);
    put_number(1 + (lines * kSides + static_cast<uint64_t>(use.before)) * kSides +
                   static_cast<uint64_t>(use.after),
               packed_);
    if (use.before == NameUse::Before::kScope) put_number(use.qualifier, packed_);
    line = use.line;
  }
  packed_ += '\0';
}

void NameUses::for_each(std::string_view identifiers,
                        const std::function<void(std::string_view, NameUse)>& visit) const {
  int line = 0;
  for (std::string_view rest = packed_; !rest.empty();) {
    uint64_t code = take_number(rest);
    const size_t end = identifiers.find(' ');
    if (code-- == 0) {
      identifiers.remove_prefix(end + 1);
      line = 0;
      continue;
    }
    line += static_cast<int>(code / kSides / kSides);
    NameUse use{line, static_cast<NameUse::Before>(code / kSides % kSides),
                static_cast<NameUse::After>(code % kSides)};
    if (use.before == NameUse::Before::kScope)
      use.qualifier = static_cast<uint32_t>(take_number(rest));
    visit(identifiers.substr(0, end), use);
  }
}

}  // namespace assay
