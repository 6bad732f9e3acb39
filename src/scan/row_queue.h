#pragma once

#include <deque>
#include <mutex>
#include <optional>

#include "model/rows.h"

namespace assay::scan {

/// Rows of finished passes, which wait for the one connection that writes.
class RowQueue {
 public:
  void add(Rows rows) {
    const std::scoped_lock lock(mutex_);
    waiting_.push_back(std::move(rows));
  }

  std::optional<Rows> take() {
    const std::scoped_lock lock(mutex_);
    if (waiting_.empty()) return std::nullopt;
    Rows rows = std::move(waiting_.front());
    waiting_.pop_front();
    return rows;
  }

 private:
  std::mutex mutex_;
  std::deque<Rows> waiting_;
};

}  // namespace assay::scan
