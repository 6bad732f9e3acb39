#pragma once

#include <optional>
#include <vector>

#include "history/log.h"

namespace assay::history {

/// The commit that made one version of a file, and the file's path there. Blame depends on nothing
/// else, so it is stored under this key.
struct Origin {
  CommitNumber commit = kNoCommit;
  PathId path = 0;

  auto operator<=>(const Origin&) const = default;
};

/// Skips the commits that left a file alone without visiting them, which lets each file be traced
/// by itself. Safe on any thread.
class Origins {
 public:
  struct Found {
    Origin origin;
    const Edit* edit;
  };

  explicit Origins(const Log& log);

  /// Of the file that has `blob` at `path` in `commit`; nothing if the clone's history ends first.
  std::optional<Found> find(CommitNumber commit, PathId path, const git::ObjectId& blob) const;

 private:
  /// A commit in which a path differs from the first parent's.
  struct Touch {
    CommitNumber commit;
    int32_t what;  ///< A position in `edits`, or minus that of the parent it was taken from.
  };
  /// The commits whose first parents lead to a commit have `begin`s within its span.
  struct Span {
    uint32_t begin = 0;
    uint32_t size = 1;
  };

  void number_first_parent_forest();
  const Touch* last_touch(CommitNumber commit, PathId path) const;

  const Log& log_;
  std::vector<Span> spans_;
  std::vector<std::vector<Touch>> touches_;  ///< By path, oldest first.
};

}  // namespace assay::history
