#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "store/index.h"

namespace assay::store {

/// Writes to the index in the order of arrival, beside the work that finds what to write.
/// The first job waits for the check of the index, and after a failure no other runs.
class WriteQueue {
 public:
  /// With no thread of its own, each job runs when it is added.
  WriteQueue(Index& index, bool has_thread);
  WriteQueue(const WriteQueue&) = delete;
  WriteQueue& operator=(const WriteQueue&) = delete;
  /// Runs the jobs that wait, and rolls back those that no commit follows.
  ~WriteQueue();

  /// The job runs in a transaction. Safe on any thread.
  void add(std::function<void()> job);
  /// Of the revision that was begun last. Sharing them is put off until no other job waits.
  void add_rows(Rows rows);
  /// Lets all that was put off run before any later job.
  void add_put_off();
  void add_commit();
  /// Returns when every job that is not put off has run or been dropped.
  void wait();
  /// Waits, and throws what a job threw.
  void finish();
  /// Lends the connection, between two jobs.
  std::unique_lock<std::mutex> borrow() { return std::unique_lock(connection_mutex_); }

 private:
  using Jobs = std::deque<std::function<void()>>;

  void enqueue(Jobs& jobs, std::function<void()> job);
  void run(const std::function<void()>& job);
  void serve(const std::stop_token& stop);

  Index& index_;
  std::mutex connection_mutex_;
  std::optional<Transaction> transaction_;

  std::mutex queue_mutex_;
  std::exception_ptr failure_;
  std::condition_variable_any changed_;
  Jobs jobs_;  ///< The first may be running.
  Jobs put_off_;
  std::jthread thread_;
};

}  // namespace assay::store
