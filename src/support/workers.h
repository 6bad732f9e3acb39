#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

namespace assay {

/// Runs independent pieces of work on up to `--jobs` threads at a time, the caller's among them.
/// A piece may call it again; the inner work then gets the threads that the outer leaves idle.
class Workers {
 public:
  /// Zero means one for each core.
  explicit Workers(unsigned count = 0);

  unsigned count() const { return count_; }

  /// Calls work(index, worker) for each index below `size`; `worker` is below count(), and no two
  /// calls with the same one overlap. Rethrows the exception of the lowest index that threw.
  void for_each(size_t size, const std::function<void(size_t, unsigned)>& work) const;
  void for_each(size_t size, const std::function<void(size_t)>& work) const;
  /// Starts the tasks in order.
  void run(const std::vector<std::function<void()>>& tasks) const;

 private:
  class Seats;

  unsigned count_;
  std::shared_ptr<Seats> seats_;
};

}  // namespace assay
