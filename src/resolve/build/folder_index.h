#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/tree.h"
#include "support/name_map.h"

namespace assay::resolve {

/// The scanned tree as a build sees it on disk.
class FolderIndex {
 public:
  explicit FolderIndex(const Tree& tree);

  const Tree& tree() const { return tree_; }
  std::optional<FileId> find(std::string_view path) const;
  bool is_folder(std::string_view path) const {
    return path.empty() || tree_.folders.contains(path);
  }
  /// The submodule that is or holds the path, or null.
  const Gitlink* gitlink_at(std::string_view path) const;
  /// The files below a folder, or the one file that the path names.
  std::span<const File> files_under(std::string_view folder) const;
  FileId id_of(const File& file) const { return static_cast<FileId>(&file - tree_.files.data()); }
  /// The files and folders that match, sorted. With `recurses`, the files whose name matches the
  /// pattern's last part anywhere below. Adds the number of names tried to `tried`.
  std::vector<std::string_view> glob(std::string_view pattern, bool recurses, size_t& tried) const;
  /// Whether it lies in a vendored folder that holds code, whose build is not the project's own.
  bool is_foreign(const File& file) const;
  /// Those folders, sorted. A library of one file is its own folder.
  const std::vector<std::string>& vendored_folders() const { return vendored_folders_; }

 private:
  std::vector<std::string_view> match_in(const std::vector<std::string_view>& folders,
                                         const std::string& part, size_t& tried) const;

  const Tree& tree_;
  NameMap<FileId> ids_;
  NameMap<std::vector<std::string_view>> children_;  ///< The paths directly in each folder.
  std::unordered_map<std::string_view, const Gitlink*> gitlinks_;
  std::vector<std::string> vendored_folders_;
};

/// Shell wildcards, where '*' also matches '/'.
bool matches_wildcard(std::string_view text, const std::string& pattern);

}  // namespace assay::resolve
