#include "support/workers.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <stop_token>
#include <thread>

namespace assay {

/// A thread works only while it has a seat. The outermost caller's is taken from the start.
class Workers::Seats {
 public:
  explicit Seats(unsigned count) : free_(count - 1) {}

  /// False if the stop came before a seat did.
  bool take(const std::stop_token& stop = {}) {
    std::unique_lock lock(mutex_);
    if (!freed_.wait(lock, stop, [&] { return free_ > 0; })) return false;
    --free_;
    return true;
  }

  void leave() {
    const std::scoped_lock lock(mutex_);
    ++free_;
    freed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any freed_;
  unsigned free_;
};

Workers::Workers(unsigned count)
    : count_(count != 0 ? count : std::max(1U, std::thread::hardware_concurrency())),
      seats_(std::make_shared<Seats>(count_)) {}

void Workers::for_each(size_t size, const std::function<void(size_t, unsigned)>& work) const {
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  size_t failed_index = size;
  const auto drain = [&](unsigned worker) {
    for (size_t index = next++; index < size; index = next++) {
      try {
        work(index, worker);
      } catch (...) {
        next = size;
        const std::scoped_lock lock(mutex);
        if (index < failed_index) {
          failed_index = index;
          failure = std::current_exception();
        }
      }
    }
  };
  std::atomic<unsigned> helping = 0;
  const auto help = [&](const std::stop_token& stop, unsigned worker) {
    if (!seats_->take(stop)) return;
    ++helping;
    drain(worker);
    --helping;
    seats_->leave();
  };
  std::vector<std::jthread> helpers;
  for (unsigned worker = 1; worker < count_ && worker < size; ++worker) {
    helpers.emplace_back(help, worker);
  }
  drain(0);
  // Work nested in a helper's last piece can use the seat of the thread that waits for it.
  const bool waits = helping > 0;
  if (waits) seats_->leave();
  helpers.clear();
  if (waits) seats_->take();
  if (failure) std::rethrow_exception(failure);
}

void Workers::for_each(size_t size, const std::function<void(size_t)>& work) const {
  for_each(size, [&](size_t index, unsigned) { work(index); });
}

void Workers::run(const std::vector<std::function<void()>>& tasks) const {
  for_each(tasks.size(), [&](size_t index) { tasks[index](); });
}

}  // namespace assay
