#pragma once

#include <cstddef>

namespace assay::git {

/// A few small trees that repeat each other can stand for billions of files.
constexpr size_t kMaxEntries = 4'000'000;
constexpr size_t kMaxPathBytes = 4096;

}  // namespace assay::git
