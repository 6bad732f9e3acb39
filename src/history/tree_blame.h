#pragma once

#include <vector>

#include "git/repository.h"
#include "history/revision_facts.h"
#include "resolve/context.h"

namespace assay::history {

/// Where the blame of each version of a file is kept between scans.
class BlameCache {
 public:
  virtual ~BlameCache() = default;
  /// These two are safe on any thread, while nothing is added.
  virtual std::optional<int64_t> find(const Origin& origin) const = 0;
  virtual Runs read(int64_t version) const = 0;
  /// With no origin, as for an uncommitted file, the version is never found again.
  virtual int64_t add(const std::optional<Origin>& origin, const Runs& runs) = 0;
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
