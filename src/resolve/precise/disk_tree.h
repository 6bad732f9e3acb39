#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "model/tree.h"
#include "support/workers.h"

namespace assay::resolve::precise {

/// Relates the audited revision to the files that libclang will open.
class DiskTree {
 public:
  DiskTree(const Tree& tree, const FileReader& read, const std::string& root,
           const Workers& workers);

  /// The C-family file of the tree at this path on disk.
  std::optional<FileId> find(const std::string& disk_path) const;
  /// From the root if it lies under it, else the file's name alone.
  std::string shown_path(const std::string& disk_path) const;
  /// The disk path and audited content of each file that is changed or missing on disk.
  const std::vector<std::pair<std::string, std::string>>& overlay() const { return overlay_; }

 private:
  std::optional<std::string> relative_path(const std::string& disk_path) const;

  const Tree& tree_;
  std::string root_;  ///< With links resolved, and a final slash.
  std::vector<std::pair<std::string, std::string>> overlay_;
};

}  // namespace assay::resolve::precise
