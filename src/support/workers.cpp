#include "support/workers.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>

namespace assay {

Workers::Workers(unsigned count)
    : count_(count != 0 ? count : std::max(1U, std::thread::hardware_concurrency())) {}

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
  {
    std::vector<std::jthread> threads;
    for (unsigned worker = 1; worker < count_ && worker < size; ++worker) {
      threads.emplace_back(drain, worker);
    }
    drain(0);
  }
  if (failure) std::rethrow_exception(failure);
}

void Workers::for_each(size_t size, const std::function<void(size_t)>& work) const {
  for_each(size, [&](size_t index, unsigned) { work(index); });
}

void Workers::run(const std::vector<std::function<void()>>& tasks) const {
  for_each(tasks.size(), [&](size_t index) { tasks[index](); });
}

}  // namespace assay
