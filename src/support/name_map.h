#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/text.h"

namespace assay {

/// An order of names that seldom has to read them.
struct ShorterFirst {
  bool operator()(std::string_view a, std::string_view b) const {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  }
};

/// A StringMap for a pass that looks up every name of a tree. It makes no allocation for each key,
/// and most absent names cost one probe of a flat array. It cannot erase or list its entries. A
/// value's address never changes.
template <typename T>
class NameMap {
 public:
  /// Null if the name is absent.
  const T* find(std::string_view name) const {
    const uint32_t entry = slots_[place_of(name, hash_of(name))].entry;
    return entry == kFree ? nullptr : &entries_[entry].value;
  }
  T* find(std::string_view name) { return const_cast<T*>(std::as_const(*this).find(name)); }

  /// The name's value, and whether this call added it.
  std::pair<T&, bool> insert(std::string_view name) {
    const uint32_t hash = hash_of(name);
    Slot& slot = slots_[place_of(name, hash)];
    if (slot.entry != kFree) return {entries_[slot.entry].value, false};
    slot = {hash, static_cast<uint32_t>(entries_.size())};
    entries_.push_back({names_.size(), name.size(), T()});
    names_ += name;
    if (entries_.size() * 2 > slots_.size()) grow();
    return {entries_.back().value, true};
  }
  T& operator[](std::string_view name) { return insert(name).first; }

 private:
  static constexpr uint32_t kFree = UINT32_MAX;
  static constexpr size_t kFirstSlots = 64;

  struct Slot {
    uint32_t hash = 0;
    uint32_t entry = kFree;
  };
  struct Entry {
    size_t start;  ///< Of its name in `names_`.
    size_t length;
    T value;
  };

  static uint32_t hash_of(std::string_view name) { return static_cast<uint32_t>(hash64(name)); }

  /// The name's slot, or the free one that it would take.
  size_t place_of(std::string_view name, uint32_t hash) const {
    const size_t mask = slots_.size() - 1;
    size_t at = hash & mask;
    for (; slots_[at].entry != kFree; at = (at + 1) & mask) {
      if (slots_[at].hash != hash) continue;
      const Entry& entry = entries_[slots_[at].entry];
      if (std::string_view(names_).substr(entry.start, entry.length) == name) break;
    }
    return at;
  }

  void grow() {
    const size_t mask = slots_.size() * 2 - 1;
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(mask + 1))) {
      if (slot.entry == kFree) continue;
      size_t at = slot.hash & mask;
      while (slots_[at].entry != kFree) at = (at + 1) & mask;
      slots_[at] = slot;
    }
  }

  /// A power of two of them, of which at least half are free.
  std::vector<Slot> slots_ = std::vector<Slot>(kFirstSlots);
  std::deque<Entry> entries_;
  std::string names_;
};

}  // namespace assay
