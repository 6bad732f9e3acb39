#include <set>

#include <git2.h>
#include <git2/sys/repository.h>

#include "assay/error.h"
#include "git/library.h"
#include "git/repository.h"
#include "support/string_map.h"

namespace assay::git {
namespace {

/// HEAD, the index and the disk, compared in memory. libgit2 runs no hook and no filter command.
class Checkout {
 public:
  explicit Checkout(const Repository& repository) : handle_(repository.handles()->open()) {
    if (repository.has_commits()) {
      const git_oid head = from_hex(repository.resolve("HEAD").id);
      OwnedCommit commit;
      check(git_commit_lookup(commit.out(), handle(), &head), "read HEAD");
      check(git_commit_tree(head_.out(), commit.get()), "read HEAD's tree");
    }
    if (git_repository_index(index_.out(), handle()) == 0) return;
    // libgit2 reads no sparse or split index, so HEAD's tree stands in for it.
    check(git_index_new(index_.out()), "make an index in memory");
    if (head_.get() != nullptr)
      check(git_index_read_tree(index(), head_.get()), "read HEAD's tree");
    check(git_repository_set_index(handle(), index()), "make an index in memory");
    hides_absent_files_ =
        config_value(handle(), "core.sparsecheckout") == "true" || is_sparse_by_own_settings();
  }

  git_repository* handle() const { return handle_.get(); }
  git_index* index() const { return index_.get(); }

  std::vector<std::string> staged_paths(const std::string& subfolder) const {
    OwnedDiff diff;
    char* pathspec = nullptr;
    const git_diff_options options = options_for(subfolder, pathspec);
    check(git_diff_tree_to_index(diff.out(), handle(), head_.get(), index(), &options),
          "compare the index with HEAD");
    std::vector<std::string> paths;
    for (size_t i = 0; i < git_diff_num_deltas(diff.get()); ++i) {
      paths.emplace_back(git_diff_get_delta(diff.get(), i)->new_file.path);
    }
    return paths;
  }

  struct Edit {
    std::string path;
    unsigned mode;  ///< Zero if the file was deleted.
  };

  std::vector<Edit> unstaged_edits(const std::string& subfolder) const {
    OwnedDiff diff;
    char* pathspec = nullptr;
    const git_diff_options options = options_for(subfolder, pathspec);
    check(git_diff_index_to_workdir(diff.out(), handle(), index(), &options), "read the work tree");
    std::vector<Edit> edits;
    for (size_t i = 0; i < git_diff_num_deltas(diff.get()); ++i) {
      const git_diff_file& file = git_diff_get_delta(diff.get(), i)->new_file;
      const bool is_nested_repository = std::string_view(file.path).ends_with('/');
      if (is_nested_repository || (file.mode == 0 && is_left_out(file.path))) continue;
      edits.push_back({file.path, file.mode});
    }
    return edits;
  }

 private:
  static git_diff_options options_for(const std::string& subfolder, char*& pathspec) {
    git_diff_options options;
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.flags = GIT_DIFF_INCLUDE_UNTRACKED | GIT_DIFF_RECURSE_UNTRACKED_DIRS |
                    GIT_DIFF_INCLUDE_TYPECHANGE | GIT_DIFF_IGNORE_FILEMODE |
                    GIT_DIFF_IGNORE_SUBMODULES | GIT_DIFF_DISABLE_PATHSPEC_MATCH;
    pathspec = const_cast<char*>(subfolder.c_str());
    if (!subfolder.empty()) options.pathspec = {&pathspec, 1};
    return options;
  }

  /// `git sparse-checkout` keeps its settings where libgit2 1.5 does not look.
  bool is_sparse_by_own_settings() const {
    OwnedConfig config;
    const std::string path = std::string(git_repository_path(handle())) + "config.worktree";
    int is_sparse = 0;
    return git_config_open_ondisk(config.out(), path.c_str()) == 0 &&
           git_config_get_bool(&is_sparse, config.get(), "core.sparsecheckout") == 0 &&
           is_sparse != 0;
  }

  /// Whether a sparse checkout explains that the file is not on disk.
  bool is_left_out(const char* path) const {
    const git_index_entry* entry = git_index_get_bypath(index(), path, 0);
    return hides_absent_files_ ||
           (entry != nullptr && (entry->flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE) != 0);
  }

  OwnedRepository handle_;
  OwnedTree head_;
  Owned<git_index, git_index_free> index_;
  bool hides_absent_files_ = false;
};

class WorkTreeSource final : public Source {
 public:
  explicit WorkTreeSource(const Repository& repository)
      : handles_(repository.handles()), root_(repository.work_tree() + "/"), checkout_(repository) {
    for (const Checkout::Edit& edit : checkout_.unstaged_edits("")) {
      if (!edited_.insert(edit.path).second || edit.mode == 0) continue;
      Entry& entry = entries_.emplace_back(Entry{edit.path, "", kind_of_mode(edit.mode)});
      const Content content = read_edited(entry);
      if (content.problem.empty()) entry.id = blob_id_of(content.bytes);
    }
    for (size_t i = 0; i < git_index_entrycount(checkout_.index()); ++i) {
      const git_index_entry* entry = git_index_get_byindex(checkout_.index(), i);
      if (edited_.contains(std::string_view(entry->path))) continue;
      entries_.push_back({entry->path, to_hex(entry->id), kind_of_mode(entry->mode)});
    }
    sort_by_path(entries_);
  }

  const std::vector<Entry>& entries() const override { return entries_; }

  Content read(const Entry& entry) const override {
    if (edited_.contains(entry.path)) return read_edited(entry);
    return read_blob(handles_->borrow().get(), from_hex(entry.id));
  }

 private:
  /// With line ends as a commit would store them, so that ids and blame match HEAD's.
  Content read_edited(const Entry& entry) const {
    Content content = read_from_disk(root_ + entry.path, entry.kind);
    if (entry.kind != Entry::Kind::kFile || content.bytes.find('\r') == std::string::npos) {
      return content;
    }
    const std::lock_guard lock(checkout_mutex_);
    Owned<git_filter_list, git_filter_list_free> filters;
    Buffer clean;
    if (git_filter_list_load(filters.out(), checkout_.handle(), nullptr, entry.path.c_str(),
                             GIT_FILTER_TO_ODB, GIT_FILTER_ALLOW_UNSAFE) == 0 &&
        git_filter_list_apply_to_buffer(&clean, filters.get(), content.bytes.data(),
                                        content.bytes.size()) == 0) {
      content.bytes = clean.text();
    }
    return content;
  }

  std::shared_ptr<HandlePool> handles_;
  std::string root_;
  Checkout checkout_;
  mutable std::mutex checkout_mutex_;
  StringSet edited_;
  std::vector<Entry> entries_;
};

}  // namespace

std::unique_ptr<Source> Repository::open_work_tree() const {
  if (work_tree_.empty())
    throw Error(common_folder_ + " is a bare repository: it has no work tree");
  return std::make_unique<WorkTreeSource>(*this);
}

std::vector<std::string> Repository::uncommitted_paths(const std::string& subfolder) const {
  if (work_tree_.empty()) return {};
  const Checkout checkout(*this);
  std::set<std::string> paths;
  for (std::string& path : checkout.staged_paths(subfolder)) paths.insert(std::move(path));
  for (Checkout::Edit& edit : checkout.unstaged_edits(subfolder))
    paths.insert(std::move(edit.path));
  return {paths.begin(), paths.end()};
}

}  // namespace assay::git
