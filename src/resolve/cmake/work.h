#pragma once

#include <cstdint>
#include <stdexcept>

namespace assay::resolve::cmake {

class LimitReached : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Bounds evaluation. A unit is about one simple command.
class Work {
 public:
  /// Throws LimitReached past the allowance.
  void spend(size_t units) {
    spent_ += units;
    if (spent_ > limit_) throw LimitReached("it takes too much work");
  }
  void spend_on_text(size_t bytes) { spend(bytes / kBytesPerUnit); }
  void spend_on_names(size_t names) { spend(names / kNamesPerUnit); }
  void allow(uint64_t units) { limit_ = spent_ + units; }
  uint64_t spent() const { return spent_; }

 private:
  static constexpr size_t kBytesPerUnit = 256;
  static constexpr size_t kNamesPerUnit = 8;

  uint64_t spent_ = 0;
  uint64_t limit_ = 0;
};

}  // namespace assay::resolve::cmake
