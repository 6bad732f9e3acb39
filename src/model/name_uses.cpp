#include "model/name_uses.h"

namespace assay {
namespace {

// A use is the number 1 + (lines since the last) * 9 + before * 3 + after, in groups of seven bits.
// A zero ends the uses of a name.
constexpr uint64_t kSides = 3;
constexpr unsigned kMoreBit = 0x80;

}  // namespace

void NameUses::append(std::span<const NameUse> uses) {
  int line = 0;
  for (const NameUse& use : uses) {
    const auto lines = static_cast<uint64_t>(use.line - line);
    uint64_t code = 1 + (lines * kSides + static_cast<uint64_t>(use.before)) * kSides +
                    static_cast<uint64_t>(use.after);
    for (; code >= kMoreBit; code /= kMoreBit) packed_ += static_cast<char>(code | kMoreBit);
    packed_ += static_cast<char>(code);
    line = use.line;
  }
  packed_ += '\0';
}

void NameUses::for_each(std::string_view identifiers,
                        const std::function<void(std::string_view, NameUse)>& visit) const {
  int line = 0;
  uint64_t code = 0;
  uint64_t scale = 1;
  for (const unsigned char byte : packed_) {
    code += (byte % kMoreBit) * scale;
    scale *= kMoreBit;
    if (byte >= kMoreBit) continue;
    const size_t end = identifiers.find(' ');
    if (code-- == 0) {
      identifiers.remove_prefix(end + 1);
      line = 0;
    } else {
      line += static_cast<int>(code / kSides / kSides);
      visit(identifiers.substr(0, end), {line, static_cast<NameUse::Before>(code / kSides % kSides),
                                         static_cast<NameUse::After>(code % kSides)});
    }
    code = 0;
    scale = 1;
  }
}

}  // namespace assay
