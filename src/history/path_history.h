#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/string_map.h"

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
  /// `exists` says whether the audited revision has a file or folder.
  explicit PathHistory(std::function<bool(std::string_view)> exists) : exists_(std::move(exists)) {}

  /// Commits come oldest first.
  Moment add_commit(std::string id);
  void add_change(Moment moment, std::string_view path, std::string_view old_path,
                  bool is_deletion);
  /// Call after the last change.
  void finish();

  const std::string& commit(Moment moment) const { return commits_[moment].id; }
  std::optional<Moment> moment_of(std::string_view commit) const;
  const std::vector<std::string_view>& changed_by(Moment moment) const {
    return commits_[moment].paths;
  }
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
    std::string_view other;  ///< The other path of a rename.

    bool removes() const { return kind == Kind::kRenamedTo || kind == Kind::kDeleted; }
  };
  struct Commit {
    std::string id;
    std::vector<std::string_view> paths;
  };

  std::optional<Fate> fate_of_folder(std::string_view folder) const;

  std::function<bool(std::string_view)> exists_;
  std::vector<Commit> commits_;
  StringMap<Moment> moments_;
  StringMap<std::vector<Event>> events_;
  std::vector<std::string_view> gone_;
  std::multimap<std::string_view, std::string_view> gone_by_name_;
};

}  // namespace assay::history
