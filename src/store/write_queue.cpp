#include "store/write_queue.h"

#include "store/schema.h"

namespace assay::store {

WriteQueue::WriteQueue(Index& index, bool has_thread) : index_(index) {
  if (has_thread) thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
}

WriteQueue::~WriteQueue() {
  std::unique_lock lock(queue_mutex_);
  put_off_.clear();
  changed_.wait(lock, [&] { return jobs_.empty(); });
}

void WriteQueue::add(std::function<void()> job) { enqueue(jobs_, std::move(job)); }

void WriteQueue::enqueue(Jobs& jobs, std::function<void()> job) {
  if (!thread_.joinable()) {
    run(job);
    return;
  }
  const std::scoped_lock lock(queue_mutex_);
  jobs.push_back(std::move(job));
  changed_.notify_all();
}

void WriteQueue::add_rows(Rows rows) {
  if (rows.batches().empty()) return;
  const auto kept = std::make_shared<const Rows>(std::move(rows));
  add([this, kept] { index_.add_revision_rows(*kept); });
  // A job for each table, so that one which is awaited does not wait for long.
  for (const TableSpec* table : tables_in_reference_order()) {
    const Rows::Batch* batch = table->is_shared ? kept->find(table->name) : nullptr;
    if (batch == nullptr) continue;
    enqueue(put_off_, [this, kept, table, batch] { index_.share_revision_rows(*table, *batch); });
  }
}

void WriteQueue::add_put_off() {
  const std::scoped_lock lock(queue_mutex_);
  std::ranges::move(put_off_, std::back_inserter(jobs_));
  put_off_.clear();
  changed_.notify_all();
}

void WriteQueue::add_commit() {
  add([this] {
    transaction_->commit();
    transaction_.reset();
  });
}

void WriteQueue::wait() {
  std::unique_lock lock(queue_mutex_);
  changed_.wait(lock, [&] { return jobs_.empty(); });
}

void WriteQueue::finish() {
  wait();
  const std::scoped_lock lock(queue_mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

void WriteQueue::run(const std::function<void()>& job) {
  if (failure_) return;
  try {
    index_.require_sound();
    const auto connection = borrow();
    if (!transaction_) transaction_.emplace(index_.database());
    job();
  } catch (...) {
    const std::scoped_lock lock(queue_mutex_);
    failure_ = std::current_exception();
  }
}

void WriteQueue::serve(const std::stop_token& stop) {
  std::unique_lock lock(queue_mutex_);
  while (changed_.wait(lock, stop, [&] { return !jobs_.empty() || !put_off_.empty(); })) {
    const bool is_awaited = !jobs_.empty();
    std::function<void()> job = std::move(is_awaited ? jobs_.front() : put_off_.front());
    if (!is_awaited) put_off_.pop_front();
    lock.unlock();
    run(job);
    job = nullptr;
    lock.lock();
    if (is_awaited) jobs_.pop_front();
    changed_.notify_all();
  }
}

}  // namespace assay::store
