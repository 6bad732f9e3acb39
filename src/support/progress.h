#pragma once

#include <chrono>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

namespace assay {

/// Hears what a scan is doing, from any thread. This base class ignores it all.
class Progress {
 public:
  virtual ~Progress() = default;
  /// A total of zero is unknown.
  virtual void advance(std::string_view /*stage*/, size_t /*done*/, size_t /*total*/) {}
  virtual void finish(std::string_view /*stage*/, double /*seconds*/) {}
  /// Something the user should know, in a sentence.
  virtual void warn(std::string_view /*message*/) {}
};

/// Reports a stage when it starts, and its duration when it goes out of scope.
class Stage {
 public:
  Stage(Progress& progress, std::string name) : progress_(progress), name_(std::move(name)) {
    advance(0, 0);
  }
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() {
    progress_.finish(name_, std::chrono::duration<double>(Clock::now() - start_).count());
  }

  void advance(size_t done, size_t total) const { progress_.advance(name_, done, total); }

 private:
  using Clock = std::chrono::steady_clock;
  Progress& progress_;
  std::string name_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace assay
