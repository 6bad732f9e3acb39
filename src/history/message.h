#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace assay::history {

enum class Intent : uint8_t {
  kUnknown,
  kMerge,
  kRevert,
  kFix,
  kFeature,
  kRefactor,
  kPerformance,
  kStyle,
  kDocs,
  kTest,
  kBuild,
  kChore,
};

/// Empty for kUnknown.
std::string_view name_of(Intent intent);

/// What a commit's message says about it.
struct Message {
  std::string subject;
  Intent intent = Intent::kUnknown;
  std::optional<int64_t> pull_request;
  std::vector<std::string> reviewers;
  /// It names a pull request, a reviewer, or a change in a review system.
  bool has_review_trace = false;
};

Message read_message(std::string_view text, bool is_merge);

}  // namespace assay::history
