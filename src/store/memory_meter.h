#pragma once

#include <cstdint>
#include <limits>

namespace assay::store {

/// What SQLite has allocated on one thread. Its own count is for the whole process, behind a lock
/// that parallel rules would contend for.
struct MemoryMeter {
  int64_t held = 0;
  int64_t ever_taken = 0;
  int64_t ceiling = std::numeric_limits<int64_t>::max();  ///< For `held`.
  bool has_refused = false;
};

MemoryMeter& memory_meter();

/// Routes SQLite's allocations through the meters. It has no effect in a program that started
/// SQLite before assay did.
void meter_sqlite_memory();

}  // namespace assay::store
