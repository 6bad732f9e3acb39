#include "store/sandbox.h"

#include <sqlite3.h>

#include "store/memory_meter.h"
#include "support/text.h"

namespace assay::store {
namespace {

constexpr int kStepsPerCheck = 100;
constexpr int64_t kBytesPerStep = 16;

bool is_permitted(int action, std::string_view name, std::string_view database) {
  switch (action) {
    case SQLITE_SELECT:
    case SQLITE_READ:
    case SQLITE_FUNCTION:
    case SQLITE_RECURSIVE:
      return true;
    case SQLITE_PRAGMA:
      return is_one_of(to_lower(name), {"table_info", "table_xinfo", "table_list", "index_list"});
    case SQLITE_CREATE_TABLE:
    case SQLITE_CREATE_INDEX:
    case SQLITE_REINDEX:
    case SQLITE_INSERT:
      return database == "scratch";
    case SQLITE_UPDATE:
      // Making a table asks for this, as does the first use of json_each and its kind.
      return name == "sqlite_master";
    default:
      return false;
  }
}

}  // namespace

Sandbox::Sandbox(const Database& database, const Allowance& allowance)
    : database_(database), allowance_(allowance), bytes_taken_before_(memory_meter().ever_taken) {
  if (allowance.has_scratch) database.execute("ATTACH ':memory:' AS scratch");
  const auto spend = [](void* self) {
    return static_cast<Sandbox*>(self)->has_steps_left() ? 0 : 1;
  };
  database.set_guard(is_permitted);
  sqlite3_progress_handler(database.handle(), kStepsPerCheck, spend, this);
  memory_meter().ceiling = memory_meter().held + allowance.bytes;
}

Sandbox::~Sandbox() {
  memory_meter().ceiling = MemoryMeter().ceiling;
  memory_meter().has_refused = false;
  sqlite3* handle = database_.handle();
  database_.set_guard(nullptr);
  sqlite3_progress_handler(handle, 0, nullptr, nullptr);
  if (allowance_.has_scratch) {
    sqlite3_exec(handle, "DETACH scratch", nullptr, nullptr, nullptr);
  }
}

bool Sandbox::has_steps_left() {
  steps_ += kStepsPerCheck;
  const int64_t bytes_taken = memory_meter().ever_taken - bytes_taken_before_;
  return steps_ + (bytes_taken / kBytesPerStep) <= allowance_.steps;
}

}  // namespace assay::store
