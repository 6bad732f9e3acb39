#include "store/memory_meter.h"

#include <cstdlib>
#include <mutex>

#include <malloc.h>
#include <sqlite3.h>

namespace assay::store {
namespace {

int block_size(void* block) { return static_cast<int>(malloc_usable_size(block)); }

void* resize_block(void* block, int size) {
  MemoryMeter& meter = memory_meter();
  const int old_size = block_size(block);
  if (meter.held - old_size + size > meter.ceiling) {
    meter.has_refused = true;
    return nullptr;
  }
  void* resized = std::realloc(block, size);
  if (resized == nullptr) return nullptr;
  meter.held += block_size(resized) - old_size;
  meter.ever_taken += size;
  return resized;
}

void free_block(void* block) {
  memory_meter().held -= block_size(block);
  std::free(block);
}

}  // namespace

MemoryMeter& memory_meter() {
  thread_local MemoryMeter meter;
  return meter;
}

void meter_sqlite_memory() {
  static std::once_flag once;
  std::call_once(once, [] {
    const sqlite3_mem_methods methods{
        .xMalloc = [](int size) { return resize_block(nullptr, size); },
        .xFree = free_block,
        .xRealloc = resize_block,
        .xSize = block_size,
        .xRoundup = [](int size) { return size; },
        .xInit = [](void*) { return SQLITE_OK; },
        .xShutdown = [](void*) {}};
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    sqlite3_config(SQLITE_CONFIG_MALLOC, &methods);
  });
}

}  // namespace assay::store
