#pragma once

#include <cstddef>
#include <string>

#include "assay/error.h"

namespace assay::extract {

/// Bounds what one file yields. A fact repeats the names and conditions around it, so a file of a
/// few megabytes could otherwise make gigabytes.
class FactBudget {
 public:
  /// Counts one fact with that much text. Throws Error past the limit.
  void add(size_t text_bytes) {
    bytes_ += kBytesPerFact + text_bytes;
    if (bytes_ > kMostBytes) {
      throw Error("its facts are larger than the limit of " + std::to_string(kMostBytes >> 20) +
                  " MiB");
    }
  }

 private:
  static constexpr size_t kBytesPerFact = 128;
  static constexpr size_t kMostBytes = size_t{32} << 20;

  size_t bytes_ = 0;
};

}  // namespace assay::extract
