#include "git/library.h"

#include <algorithm>
#include <array>
#include <tuple>

#include <fmt/format.h>

#include "assay/error.h"

namespace assay::git {
namespace {

/// libgit2 refuses an extension that it is not told of. These leave reading as it is, but for the
/// last two, whose values Repository::discover checks.
constexpr std::array kExtensions = {"partialclone",      "preciousobjects", "worktreeconfig",
                                    "relativeworktrees", "objectformat",    "refstorage"};

}  // namespace

void start_library() {
  static std::once_flag once;
  std::call_once(once, [] {
    check(git_libgit2_init(), "start libgit2");
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
    git_libgit2_opts(GIT_OPT_ENABLE_CACHING, 0);
    git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, kExtensions.data(), kExtensions.size());
  });
}

void check(int status, std::string_view action) {
  if (status >= 0) return;
  const git_error* error = git_error_last();
  throw Error(fmt::format("cannot {}: {}", action, error ? error->message : "unknown git error"));
}

std::string to_hex(const git_oid& id) { return git_oid_tostr_s(&id); }

git_oid from_hex(const std::string& id) {
  git_oid result;
  check(git_oid_fromstrp(&result, id.c_str()), "read an object id");
  return result;
}

std::string blob_id_of(std::string_view bytes) {
  git_oid id;
  check(git_odb_hash(&id, bytes.empty() ? "" : bytes.data(), bytes.size(), GIT_OBJECT_BLOB),
        "hash a file");
  return to_hex(id);
}

std::string config_value(git_repository* repository, const char* key) {
  OwnedConfig config;
  check(git_repository_config(config.out(), repository), "read the git configuration");
  Buffer value;
  return git_config_get_string_buf(&value, config.get(), key) == 0 ? value.text() : "";
}

Content read_blob(git_repository* repository, const git_oid& id) {
  OwnedOdb objects;
  check(git_repository_odb(objects.out(), repository), "open the repository's objects");
  size_t size = 0;
  git_object_t type = GIT_OBJECT_INVALID;
  const int status = git_odb_read_header(&size, &type, objects.get(), &id);
  if (status == GIT_ENOTFOUND) return {.problem = kMissingFile};
  if (status == 0 && size > kMaxFileBytes) return {.problem = kTooLarge};
  OwnedOdbObject object;
  if (status != 0 || git_odb_read(object.out(), objects.get(), &id) != 0) {
    return {.problem = "unreadable: the git object is damaged"};
  }
  return {.bytes = {static_cast<const char*>(git_odb_object_data(object.get())),
                    git_odb_object_size(object.get())}};
}

Entry::Kind kind_of_mode(unsigned mode) {
  if (mode == GIT_FILEMODE_COMMIT) return Entry::Kind::kGitlink;
  return mode == GIT_FILEMODE_LINK ? Entry::Kind::kSymlink : Entry::Kind::kFile;
}

void sort_by_path(std::vector<Entry>& entries) {
  std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) {
    return std::tie(a.path, a.id) < std::tie(b.path, b.id);
  });
  // A hand-made tree or a conflicted index can hold a path twice.
  const auto same_path = [](const Entry& a, const Entry& b) { return a.path == b.path; };
  entries.erase(std::unique(entries.begin(), entries.end(), same_path), entries.end());
}

const Entry* Source::find(std::string_view path) const {
  const auto found = std::ranges::lower_bound(entries(), path, {}, &Entry::path);
  return found != entries().end() && found->path == path ? &*found : nullptr;
}

HandlePool::Lease::~Lease() {
  const std::lock_guard lock(pool_.mutex_);
  pool_.idle_.push_back(std::move(handle_));
}

HandlePool::Lease HandlePool::borrow() {
  std::unique_lock lock(mutex_);
  if (idle_.empty()) {
    lock.unlock();
    return {*this, open()};
  }
  OwnedRepository handle = std::move(idle_.back());
  idle_.pop_back();
  return {*this, std::move(handle)};
}

OwnedRepository HandlePool::open() const {
  OwnedRepository handle;
  // The check of the owner is one switch for the whole process.
  static std::mutex switch_mutex;
  const std::lock_guard lock(switch_mutex);
  git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, is_trusted_ ? 0 : 1);
  const int status = git_repository_open_ext(handle.out(), path_.c_str(), 0, nullptr);
  git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 1);
  // The repository is known to exist: "not found" is about the key safe.directory.
  if (status == GIT_EOWNER || status == GIT_ENOTFOUND) {
    throw Error(
        fmt::format("the git repository at {} belongs to another user; if you trust it, run "
                    "`git config --global --add safe.directory` with its root folder",
                    path_));
  }
  check(status, "open the git repository at " + path_);
  if (!work_tree_.empty())
    check(git_repository_set_workdir(handle.get(), work_tree_.c_str(), 0), "use " + work_tree_);
  return handle;
}

}  // namespace assay::git
