#pragma once

#include <optional>
#include <string>
#include <vector>

#include "git/line_diff.h"
#include "git/source.h"
#include "support/string_map.h"

namespace assay::compare {

/// Where BASE's files and lines are in HEAD. The sources must outlive it.
class Movement {
 public:
  struct Place {
    int line = 0;
    bool is_unchanged = false;  ///< Else it was rewritten, and `line` is about where.
  };

  Movement(const git::Source& base, const git::Source& head);

  const std::string& path_in_head(const std::string& base_path) const;
  /// What a file of this name is called after its rename, if there was one.
  std::string_view file_name_in_head(std::string_view name) const;
  Place line_in_head(const std::string& base_path, int line);
  /// The first lines of code after a place, sorted and without their spaces.
  std::vector<std::string> opening_in_base(const std::string& path, int line) const;
  std::vector<std::string> opening_in_head(const std::string& path, int line) const;

 private:
  /// Nothing if either side cannot be read.
  std::optional<std::vector<git::Hunk>> compare(const std::string& base_path) const;

  const git::Source& base_;
  const git::Source& head_;
  StringMap<std::string> paths_;
  StringMap<std::string> file_names_;
  StringMap<std::optional<std::vector<git::Hunk>>> hunks_;
};

}  // namespace assay::compare
