#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace assay::analyze {

/// One element of the text that is searched. No repeat crosses an element that `ends_text`.
struct Element {
  uint32_t hash = 0;
  uint8_t weight = 0;
  bool ends_text = false;
};

struct RepeatLimits {
  uint32_t min_length = 0;
  uint32_t min_weight = 0;
};

/// Equal stretches that cannot all be made longer, and that do not overlap one another.
struct Repeat {
  uint64_t hash = 0;  ///< Of the content alone.
  uint32_t length = 0;
  std::vector<uint32_t> starts;  ///< Ascending.
};

/// Longest first. The texts' order does not change what is found. Takes O(n log n) time however
/// many copies there are, since each copy is compared with one other and not with all.
std::vector<Repeat> find_repeats(std::span<const Element> elements, RepeatLimits limits);

}  // namespace assay::analyze
