#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "history/log.h"
#include "model/tree.h"

namespace assay::history {

/// A commit's position in PathHistory; a later commit has a greater one.
using Moment = uint32_t;

/// A file as a commit left it. The path is empty if the commit deleted it.
struct Version {
  Moment moment = 0;
  std::string_view path;
};

/// What became of a file or folder that the tree no longer has.
struct Fate {
  std::string old_path;
  Moment added = 0;
  Moment removed = 0;
  std::string new_path;  ///< Where renames lead, if that exists now.
};

/// Which commits touched which paths, to follow a file through its renames.
class PathHistory {
 public:
  /// `ancestry` is that of the tree's commit. The log and the tree must outlive it.
  PathHistory(const Log& log, const std::vector<CommitNumber>& ancestry, const Tree& tree);

  std::string commit(Moment moment) const { return log_.commits[commits_[moment]].id.hex(); }
  /// The commit must be in the ancestry.
  Moment moment_of(CommitNumber commit) const { return moments_[commit]; }
  /// The paths that the commit wrote, sorted.
  std::vector<std::string_view> changed_by(Moment moment) const;
  /// Files that were deleted or renamed and did not come back, sorted.
  const std::vector<std::string_view>& gone_files() const { return gone_; }
  /// Those of them whose path ends with these parts.
  std::vector<std::string_view> gone_ending_with(std::string_view tail) const;

  std::optional<Fate> fate_of(std::string_view path) const;
  /// Every version of the file that had this path at that moment, oldest first, across renames.
  std::vector<Version> versions(std::string_view path, Moment moment) const;

 private:
  struct Event {
    enum class Kind : uint8_t { kWritten, kRenamedFrom, kRenamedTo, kDeleted };
    Moment moment;
    Kind kind;
    PathId other = kNoPath;  ///< The other path of a rename.

    bool removes() const { return kind == Kind::kRenamedTo || kind == Kind::kDeleted; }
  };

  void add_events(Moment moment, const Commit& commit);
  bool exists(std::string_view path) const;
  std::optional<Fate> fate_of_folder(std::string_view folder) const;

  const Log& log_;
  const Tree& tree_;
  std::vector<CommitNumber> commits_;       ///< By moment.
  std::vector<Moment> moments_;             ///< By commit.
  std::vector<std::vector<Event>> events_;  ///< By path, oldest first.
  std::vector<std::string_view> gone_;
  std::multimap<std::string_view, std::string_view> gone_by_name_;
};

}  // namespace assay::history
