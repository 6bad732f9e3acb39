#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "git/line_diff.h"
#include "history/origins.h"

namespace assay::history {

/// Consecutive lines from one commit; a file's runs cover it in order.
struct Run {
  uint32_t last_line = 0;           ///< Counting from 1.
  CommitNumber commit = kNoCommit;  ///< kNoCommit if it is not known.
};
using Runs = std::vector<Run>;

/// Lets the revisions of one command share their comparisons. Safe on any thread.
class DiffCache {
 public:
  using Key = std::pair<git::ObjectId, git::ObjectId>;
  /// Null if the two have not been compared; else it lives as long as the cache.
  const std::vector<git::Hunk>* find(const Key& blobs) const;
  void add(const Key& blobs, const std::vector<git::Hunk>& hunks);

 private:
  mutable std::mutex mutex_;
  std::map<Key, std::vector<git::Hunk>> hunks_;
};

/// What the traces of all files share.
struct BlameSources {
  const Log& log;
  const Origins& origins;
  std::vector<git::ObjectId> ignored_commits;  ///< Sorted.
  /// Blame that an earlier scan stored, where a trace can stop. Called on any thread.
  std::function<std::optional<Runs>(const Origin&)> stored;
  DiffCache* diffs = nullptr;
};

/// A file as some commit has it.
struct CommittedFile {
  CommitNumber commit = kNoCommit;
  PathId path = 0;
  git::ObjectId blob;
};

/// As `git blame` gives it. `text` is the file's blob, or an uncommitted edit of it.
Runs blame_file(const BlameSources& sources, const git::ObjectReader& reader,
                const CommittedFile& file, const git::ObjectId& text_id, std::string text);

}  // namespace assay::history
