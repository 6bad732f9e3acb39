#include <fmt/format.h>

#include "assay/error.h"
#include "git/library.h"
#include "git/limits.h"
#include "git/repository.h"

namespace assay::git {
namespace {

struct Folder {
  std::string path;
  git_oid tree;
};

class CommitSource final : public Source {
 public:
  CommitSource(std::shared_ptr<HandlePool> handles, const std::string& id)
      : handles_(std::move(handles)) {
    const auto repository = handles_->borrow();
    const git_oid commit_id = from_hex(id);
    OwnedCommit commit;
    check(git_commit_lookup(commit.out(), repository.get(), &commit_id), "read commit " + id);
    std::vector<Folder> folders = {{"", *git_commit_tree_id(commit.get())}};
    for (size_t listed = 0; !folders.empty(); ++listed) {
      const Folder folder = std::move(folders.back());
      folders.pop_back();
      if (listed + entries_.size() > kMaxEntries || folder.path.size() > kMaxPathBytes) {
        throw Error(fmt::format("commit {} has over {} files, or a path of over {} bytes", id,
                                kMaxEntries, kMaxPathBytes));
      }
      list(repository.get(), folder, folders);
    }
    sort_by_path(entries_);
  }

  const std::vector<Entry>& entries() const override { return entries_; }

  Content read(const Entry& entry) const override {
    if (entry.id.empty()) return {.problem = kMissingFolder};
    return read_blob(handles_->borrow().get(), from_hex(entry.id));
  }

 private:
  void list(git_repository* repository, const Folder& folder, std::vector<Folder>& subfolders) {
    OwnedTree tree;
    const int status = git_tree_lookup(tree.out(), repository, &folder.tree);
    if (folder.path.empty()) check(status, "read the commit's tree, which this clone may lack");
    if (status != 0) {
      entries_.push_back({.path = folder.path});
      return;
    }
    const std::string prefix = folder.path.empty() ? "" : folder.path + "/";
    for (size_t i = 0; i < git_tree_entrycount(tree.get()); ++i) {
      const git_tree_entry* child = git_tree_entry_byindex(tree.get(), i);
      std::string path = prefix + git_tree_entry_name(child);
      const git_filemode_t mode = git_tree_entry_filemode(child);
      if (mode == GIT_FILEMODE_TREE) {
        subfolders.push_back({std::move(path), *git_tree_entry_id(child)});
      } else {
        entries_.push_back(
            {std::move(path), to_hex(*git_tree_entry_id(child)), kind_of_mode(mode)});
      }
    }
  }

  std::shared_ptr<HandlePool> handles_;
  std::vector<Entry> entries_;
};

}  // namespace

std::unique_ptr<Source> Repository::open_commit(const std::string& id) const {
  return std::make_unique<CommitSource>(handles_, id);
}

}  // namespace assay::git
