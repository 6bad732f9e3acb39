#pragma once

// The one place that decides which input counts as not read. Rules, scores, comparisons and gates
// all ask here, about the revision that a database's views show.

#include <cstdint>
#include <string>
#include <vector>

#include "store/database.h"

namespace assay::rules {

struct Unread {
  enum class Kind : uint8_t {
    kMissing,  ///< The clone lacks it, so only its path tells its role.
    kSkipped,
    kPartial,
  };

  std::string path;
  std::string reason;
  Kind kind = Kind::kSkipped;

  /// As in "a.cc was not read: binary".
  std::string sentence() const;
};

/// The hand-written files that rules would draw on but could not read whole, by path.
std::vector<Unread> unread_files(const store::Database& database);
/// Names the files that the clone lacks, and the command that fetches them. Empty if it has all.
std::string describe_missing(const store::Database& database);
/// Why no rule can judge the revision, so that it has no score and no findings. Empty if they can.
std::string why_unjudged(const store::Database& database);
/// What a report must say of all this.
std::vector<std::string> unread_notices(const store::Database& database);
/// A sentence for each rule that was stopped at a limit, or one that says why none ran.
std::vector<std::string> stopped_rules(const store::Database& database);

}  // namespace assay::rules
