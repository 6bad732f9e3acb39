#pragma once

// The headers that nearly every unit needs. Parsing them is most of a small unit's compile time.

#include <algorithm>
#include <array>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <fmt/format.h>
#include <re2/re2.h>
#include <tsl/robin_map.h>
#include <tsl/robin_set.h>
