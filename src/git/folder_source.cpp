#include <filesystem>
#include <system_error>

#include "assay/error.h"
#include "git/library.h"
#include "support/files.h"

namespace assay::git {
namespace {

namespace fs = std::filesystem;

class FolderSource final : public Source {
 public:
  explicit FolderSource(const std::string& folder) : root_(folder + "/") {
    std::vector<std::string> prefixes = {""};
    while (!prefixes.empty()) {
      const std::string prefix = std::move(prefixes.back());
      prefixes.pop_back();
      const std::error_code error = list(prefix, prefixes);
      if (!error) continue;
      if (prefix.empty()) throw Error("cannot read " + folder + ": " + error.message());
      entries_.push_back({.path = prefix.substr(0, prefix.size() - 1)});
    }
    sort_by_path(entries_);
  }

  const std::vector<Entry>& entries() const override { return entries_; }
  Content read(const Entry& entry) const override {
    return read_from_disk(root_ + entry.path, entry.kind);
  }

 private:
  std::error_code list(const std::string& prefix, std::vector<std::string>& subfolders) {
    std::error_code error;
    for (fs::directory_iterator child(root_ + prefix, error), end; child != end;
         child.increment(error)) {
      const std::string name = child->path().filename();
      if (name == ".git") continue;
      std::error_code vanished;
      const fs::file_type type = child->symlink_status(vanished).type();
      if (type == fs::file_type::directory) subfolders.push_back(prefix + name + "/");
      if (type == fs::file_type::regular) add(prefix + name, Entry::Kind::kFile);
      if (type == fs::file_type::symlink) add(prefix + name, Entry::Kind::kSymlink);
    }
    return error;
  }

  void add(std::string path, Entry::Kind kind) {
    Entry& entry = entries_.emplace_back(Entry{.path = std::move(path), .kind = kind});
    const Content content = read(entry);
    if (content.problem.empty()) entry.id = blob_id_of(content.bytes);
  }

  std::string root_;
  std::vector<Entry> entries_;
};

}  // namespace

Content read_from_disk(const std::string& path, Entry::Kind kind) {
  std::error_code error;
  if (kind == Entry::Kind::kSymlink) {
    const fs::path target = fs::read_symlink(path, error);
    return error ? Content{.problem = "unreadable: " + error.message()} : Content{.bytes = target};
  }
  if (!fs::is_regular_file(fs::symlink_status(path, error))) return {.problem = "unreadable"};
  if (fs::file_size(path, error) > kMaxFileBytes && !error) return {.problem = kTooLarge};
  try {
    return {.bytes = read_file(path)};
  } catch (const Error&) {
    return {.problem = "unreadable"};
  }
}

std::unique_ptr<Source> open_folder(const std::string& folder) {
  start_library();
  return std::make_unique<FolderSource>(folder);
}

}  // namespace assay::git
