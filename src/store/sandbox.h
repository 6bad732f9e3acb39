#pragma once

#include <cstdint>

#include "store/database.h"

namespace assay::store {

struct Allowance {
  /// Of SQLite's virtual machine. Allocating memory counts too, since one step can fill megabytes.
  int64_t steps = 1'000'000'000;
  int64_t bytes = int64_t{1} << 30;
  bool has_scratch = false;  ///< An empty database `scratch`, for tables that go with the sandbox.
};

/// While it lives, statements on a reader cannot change the index or open another file, and fail
/// past their allowance. They must run on the thread that made it, and end before it does.
class Sandbox {
 public:
  explicit Sandbox(const Database& database, const Allowance& allowance = {});
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

 private:
  bool has_steps_left();

  const Database& database_;
  Allowance allowance_;
  int64_t steps_ = 0;
  int64_t bytes_taken_before_;
};

}  // namespace assay::store
