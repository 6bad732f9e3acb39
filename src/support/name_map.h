#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <utility>

#include "support/string_map.h"

namespace assay {

/// An order of names that seldom has to read them.
struct ShorterFirst {
  bool operator()(std::string_view a, std::string_view b) const {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
  }
};

/// A StringMap for a pass that looks up every name of a tree: most absent names cost one probe of a
/// flat array. It cannot erase or list its entries. A value's address never changes.
template <typename T>
class NameMap {
 public:
  /// Null if the name is absent.
  const T* find(std::string_view name) const {
    const auto found = positions_.find(name);
    return found == positions_.end() ? nullptr : &values_[found->second];
  }
  T* find(std::string_view name) { return const_cast<T*>(std::as_const(*this).find(name)); }

  /// The name's value, and whether this call added it.
  std::pair<T&, bool> insert(std::string_view name) {
    if (T* known = find(name)) return {*known, false};
    positions_.emplace(name, values_.size());
    return {values_.emplace_back(), true};
  }
  T& operator[](std::string_view name) { return insert(name).first; }

 private:
  using Position = std::pair<std::string, size_t>;

  tsl::robin_map<std::string, size_t, StringHash, std::equal_to<>, std::allocator<Position>,
                 /*StoreHash=*/true>
      positions_;
  std::deque<T> values_;
};

}  // namespace assay
