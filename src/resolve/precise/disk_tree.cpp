#include "resolve/precise/disk_tree.h"

#include <filesystem>

#include "support/files.h"
#include "support/path.h"

namespace assay::resolve::precise {

namespace fs = std::filesystem;

DiskTree::DiskTree(const Tree& tree, const FileReader& read, const std::string& root,
                   const Workers& workers)
    : tree_(tree), root_((fs::weakly_canonical(root) / "").string()) {
  std::vector<std::optional<std::string>> changed(tree.files.size());
  workers.for_each(tree.files.size(), [&](size_t id) {
    const File& file = tree.files[id];
    if (!file.facts.cpp) return;
    std::optional<std::string> audited = read(file.path);
    const std::string path = root_ + file.path;
    std::error_code missing;
    if (audited &&
        (fs::file_size(path, missing) != audited->size() || read_file(path) != audited)) {
      changed[id] = std::move(audited);
    }
  });
  for (size_t id = 0; id < changed.size(); ++id) {
    if (std::optional<std::string>& content = changed[id]) {
      overlay_.emplace_back(root_ + tree.files[id].path, std::move(*content));
    }
  }
}

std::optional<std::string> DiskTree::relative_path(const std::string& disk_path) const {
  std::error_code unreadable;
  const std::string path = fs::weakly_canonical(disk_path, unreadable).string();
  if (!path.starts_with(root_)) return std::nullopt;
  return path.substr(root_.size());
}

std::optional<FileId> DiskTree::find(const std::string& disk_path) const {
  const std::optional<std::string> path = relative_path(disk_path);
  const std::optional<FileId> id = path ? tree_.find(*path) : std::nullopt;
  return id && tree_.files[*id].facts.cpp ? id : std::nullopt;
}

std::string DiskTree::shown_path(const std::string& disk_path) const {
  return relative_path(disk_path).value_or(std::string(file_name(disk_path)));
}

}  // namespace assay::resolve::precise
