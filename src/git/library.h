#pragma once

// What the files of this folder share. It alone includes libgit2, and no other folder includes it.

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include <git2.h>

#include "git/source.h"

namespace assay::git {

template <typename T, void (*Free)(T*)>
class Owned {
 public:
  Owned() = default;
  Owned(Owned&& other) noexcept { std::swap(object_, other.object_); }
  Owned& operator=(Owned&& other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Owned() {
    if (object_ != nullptr) Free(object_);
  }

  T* get() const { return object_; }
  /// Where a libgit2 function puts its result; only while this holds nothing.
  T** out() { return &object_; }

 private:
  T* object_ = nullptr;
};

using OwnedRepository = Owned<git_repository, git_repository_free>;
using OwnedObject = Owned<git_object, git_object_free>;
using OwnedCommit = Owned<git_commit, git_commit_free>;
using OwnedTree = Owned<git_tree, git_tree_free>;
using OwnedConfig = Owned<git_config, git_config_free>;
using OwnedDiff = Owned<git_diff, git_diff_free>;
using OwnedOdb = Owned<git_odb, git_odb_free>;
using OwnedOdbObject = Owned<git_odb_object, git_odb_object_free>;

struct Buffer : git_buf {
  Buffer() : git_buf{} {}
  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer() { git_buf_dispose(this); }
  std::string text() const { return size == 0 ? std::string() : std::string(ptr, size); }
};

/// Sets libgit2 up, once.
void start_library();
/// Throws Error "cannot `action`: libgit2's reason" if `status` is a failure.
void check(int status, std::string_view action);
std::string to_hex(const git_oid& id);
git_oid from_hex(const std::string& id);
std::string blob_id_of(std::string_view bytes);
/// Empty if the key is not set.
std::string config_value(git_repository* repository, const char* key);
Content read_blob(git_repository* repository, const git_oid& id);
/// The content of a regular file, or a symlink's target.
Content read_from_disk(const std::string& path, Entry::Kind kind);
Entry::Kind kind_of_mode(unsigned mode);
void sort_by_path(std::vector<Entry>& entries);

/// A libgit2 handle belongs to one thread, so each caller borrows its own.
class HandlePool {
 public:
  class Lease {
   public:
    Lease(HandlePool& pool, OwnedRepository handle) : pool_(pool), handle_(std::move(handle)) {}
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();
    git_repository* get() const { return handle_.get(); }

   private:
    HandlePool& pool_;
    OwnedRepository handle_;
  };

  /// `path` is absolute and lies in a repository. A trusted one may have any owner. A `work_tree`
  /// replaces the repository's own.
  HandlePool(std::string path, bool is_trusted, std::string work_tree = "")
      : path_(std::move(path)), is_trusted_(is_trusted), work_tree_(std::move(work_tree)) {}

  Lease borrow();
  /// A handle that is never shared, for a caller that changes its state.
  OwnedRepository open() const;

 private:
  std::string path_;
  bool is_trusted_;
  std::string work_tree_;
  std::mutex mutex_;
  std::vector<OwnedRepository> idle_;
};

}  // namespace assay::git
