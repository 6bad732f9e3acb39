#include "analyze/clones/repeats.h"

#include <algorithm>
#include <tuple>

namespace assay::analyze {
namespace {

/// Hashes any stretch in constant time.
class StretchHashes {
 public:
  explicit StretchHashes(std::span<const Element> elements) {
    prefixes_.reserve(elements.size() + 1);
    powers_.reserve(elements.size() + 1);
    for (const Element& element : elements) {
      // Above every hash and unlike any other end, so that no two stretches match across one.
      const uint64_t value = element.ends_text ? uint64_t{prefixes_.size()} << 32U : element.hash;
      prefixes_.push_back(prefixes_.back() * kBase + value);
      powers_.push_back(powers_.back() * kBase);
    }
  }

  uint64_t of(uint32_t start, uint32_t length) const {
    return prefixes_[start + length] - prefixes_[start] * powers_[length];
  }

 private:
  static constexpr uint64_t kBase = 0x9E3779B97F4A7C15;
  std::vector<uint64_t> prefixes_{0};
  std::vector<uint64_t> powers_{1};
};

/// The shortest stretch from `start` that is within the limits.
struct Window {
  uint64_t hash;
  uint32_t start;
  uint32_t length;
};

/// Unrolled code says a few things many times; that is repetition, not a copy.
bool is_varied(std::span<const Element> window, uint32_t min_distinct) {
  uint32_t distinct = 0;
  for (auto it = window.begin(); it != window.end() && distinct < min_distinct; ++it) {
    if (std::ranges::find(window.begin(), it, it->hash, &Element::hash) == it) ++distinct;
  }
  return distinct >= min_distinct;
}

std::vector<Window> sorted_windows(std::span<const Element> elements, const StretchHashes& hashes,
                                   RepeatLimits limits) {
  std::vector<Window> windows;
  windows.reserve(elements.size());
  uint32_t end = 0;
  uint32_t weight = 0;
  for (uint32_t start = 0; start < elements.size(); ++start) {
    end = std::max(end, start);
    const auto is_enough = [&] {
      return end - start >= limits.min_length && weight >= limits.min_weight;
    };
    while (!is_enough() && end < elements.size() && !elements[end].ends_text) {
      weight += elements[end++].weight;
    }
    if (is_enough() && elements[start].weight > 0) {
      windows.push_back({hashes.of(start, end - start), start, end - start});
    }
    if (start < end) weight -= elements[start].weight;
  }
  std::ranges::sort(windows, [](const Window& a, const Window& b) {
    return std::tie(a.hash, a.start) < std::tie(b.hash, b.start);
  });
  return windows;
}

/// The largest n up to `most` for which `holds(n)`; it holds for all smaller ones too.
uint32_t largest(uint32_t most, auto holds) {
  if (holds(most)) return most;
  uint32_t low = 0;
  for (uint32_t step = 1; step > 0;) {
    const bool fits = step < most - low && holds(low + step);
    low += fits ? step : 0;
    step = fits ? step * 2 : step / 2;
  }
  return low;
}

/// Grows equal windows in both directions for as long as all of them agree.
Repeat grow(std::span<const Window> equal, const StretchHashes& hashes, uint32_t size) {
  Repeat repeat;
  const uint32_t length = equal.front().length;
  uint32_t room = size;
  for (const Window& window : equal) {
    if (!repeat.starts.empty()) {
      const uint32_t gap = window.start - repeat.starts.back();
      if (gap < length) continue;
      room = std::min(room, gap);
    }
    repeat.starts.push_back(window.start);
  }
  if (repeat.starts.size() < 2) return repeat;
  const uint32_t first = repeat.starts.front();
  const auto others = std::span(repeat.starts).subspan(1);
  uint32_t before = std::min(first, room - length);
  for (const uint32_t other : others) {
    before = largest(
        before, [&](uint32_t n) { return hashes.of(first - n, n) == hashes.of(other - n, n); });
  }
  uint32_t after = std::min(size - repeat.starts.back(), room - before);
  for (const uint32_t other : others) {
    after = largest(after, [&](uint32_t n) { return hashes.of(first, n) == hashes.of(other, n); });
  }
  for (uint32_t& start : repeat.starts) start -= before;
  repeat.length = before + after;
  repeat.hash = hashes.of(repeat.starts.front(), repeat.length);
  return repeat;
}

}  // namespace

std::vector<Repeat> find_repeats(std::span<const Element> elements, RepeatLimits limits) {
  const StretchHashes hashes(elements);
  const std::vector<Window> windows = sorted_windows(elements, hashes, limits);
  std::vector<Repeat> repeats;
  for (auto first = windows.begin(); first != windows.end();) {
    const auto last = std::find_if(first, windows.end(),
                                   [&](const Window& other) { return other.hash != first->hash; });
    if (last - first > 1 &&
        is_varied(elements.subspan(first->start, first->length), limits.min_length / 2 + 1)) {
      Repeat repeat = grow({first, last}, hashes, static_cast<uint32_t>(elements.size()));
      if (repeat.length > 0) repeats.push_back(std::move(repeat));
    }
    first = last;
  }
  std::ranges::sort(repeats, [](const Repeat& a, const Repeat& b) {
    return std::tie(b.length, a.hash, a.starts) < std::tie(a.length, b.hash, b.starts);
  });
  const auto doubles = std::ranges::unique(repeats, {}, &Repeat::hash);
  repeats.erase(doubles.begin(), doubles.end());
  return repeats;
}

}  // namespace assay::analyze
