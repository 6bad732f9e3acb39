#pragma once

#include <vector>

#include "git/repository.h"
#include "history/revision_facts.h"
#include "resolve/context.h"

namespace assay::history {

/// Where the blame of each version of a file is kept between scans.
class BlameCache {
 public:
  struct Version {
    int64_t id = 0;
    /// With none, as for an uncommitted file, the version is never found again.
    std::optional<Origin> origin;
    Runs runs;
  };

  virtual ~BlameCache() = default;
  virtual int64_t next_version() = 0;
  /// These are safe on any thread. Only a later scan finds what is added.
  virtual std::optional<int64_t> find(const Origin& origin) const = 0;
  virtual Runs read(int64_t version) const = 0;
  virtual void add(std::vector<Version> versions) = 0;
};

/// A revision, and where its past is found.
struct HistoryInput {
  const git::Repository& repository;
  const Log& log;
  CommitNumber tip = 0;
  const resolve::Context& context;
  const FileReader& read;
  /// Opens the cache of a variant, which names the commits that blame ignores.
  std::function<std::unique_ptr<BlameCache>(std::string variant)> open_cache;
  DiffCache* diffs = nullptr;
};

struct TreeBlame {
  std::vector<FileBlame> files;
  /// Both leave out the files that are not as the commit has them.
  size_t lines = 0;
  size_t unknown_lines = 0;
};

/// Blames each hand-written file, and adds the versions that the cache lacks.
TreeBlame blame_tree(const HistoryInput& input);

}  // namespace assay::history
