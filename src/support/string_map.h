#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include <tsl/robin_map.h>
#include <tsl/robin_set.h>

#include "support/text.h"

namespace assay {

struct StringHash {
  using is_transparent = void;
  size_t operator()(std::string_view text) const { return hash64(text); }
};

/// Containers that own their keys and are searched by string_view without a copy.
template <typename T>
using StringMap = std::unordered_map<std::string, T, StringHash, std::equal_to<>>;
using StringSet = std::unordered_set<std::string, StringHash, std::equal_to<>>;

/// Flat containers of texts that outlive them. An insertion moves the entries.
template <typename T>
using ViewMap = tsl::robin_map<std::string_view, T, StringHash, std::equal_to<>,
                               std::allocator<std::pair<std::string_view, T>>, /*StoreHash=*/true>;
using ViewSet = tsl::robin_set<std::string_view, StringHash, std::equal_to<>,
                               std::allocator<std::string_view>, /*StoreHash=*/true>;

}  // namespace assay
