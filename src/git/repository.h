#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "git/source.h"

namespace assay::git {

class HandlePool;

struct CommitSummary {
  std::string id;
  int64_t time = 0;  ///< The committer's; ages count from it.
};

/// A git repository, opened for reading. Safe on any thread.
class Repository {
 public:
  /// The repository that holds `path`, or nothing if it is a plain folder. Throws Error with the
  /// cause if there is one that cannot be read.
  static std::optional<Repository> discover(const std::string& path);

  /// The git folder that all its work trees share, as an absolute path.
  const std::string& common_folder() const { return common_folder_; }
  /// Absolute, without a final slash; empty if the repository is bare.
  const std::string& work_tree() const { return work_tree_; }
  /// Of "origin" or else the first remote, without credentials; empty if there is none.
  std::string remote_url() const;
  bool has_commits() const;
  /// Changes when a shallow or partial clone is deepened, so that stored history is not reused.
  std::string completeness() const;

  /// Throws Error if the revision is unknown.
  CommitSummary resolve(const std::string& revision) const;
  /// The best common ancestor of two commits. Throws Error if this clone has none.
  std::string merge_base(const std::string& a, const std::string& b) const;
  /// The tags of commits whose names match a shell glob.
  std::vector<std::string> tags(const std::string& glob) const;
  std::unique_ptr<Source> open_commit(const std::string& id) const;
  /// Tracked files as they are on disk, and untracked ones that are not ignored.
  std::unique_ptr<Source> open_work_tree() const;
  /// The paths under `subfolder` in which the work tree differs from HEAD.
  std::vector<std::string> uncommitted_paths(const std::string& subfolder) const;

  /// For the other readers of this folder.
  const std::shared_ptr<HandlePool>& handles() const { return handles_; }

 private:
  std::shared_ptr<HandlePool> handles_;
  std::string common_folder_;
  std::string work_tree_;
};

}  // namespace assay::git
