#include "git/repository.h"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "assay/error.h"
#include "git/environment.h"
#include "git/library.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::git {
namespace {

namespace fs = std::filesystem;

std::string without_final_slash(const char* folder) {
  std::string result = folder == nullptr ? "" : folder;
  if (result.size() > 1 && result.back() == '/') result.pop_back();
  return result;
}

void require_readable_format(git_repository* repository, const std::string& path) {
  const std::string hash = to_lower(config_value(repository, "extensions.objectformat"));
  if (!is_one_of(hash, {"", "sha1"})) {
    throw Error(
        fmt::format("the git repository at {} has SHA-256 object ids, which libgit2 cannot read; "
                    "scan an export of it (`git archive`) instead",
                    path));
  }
  const std::string references = to_lower(config_value(repository, "extensions.refstorage"));
  if (!is_one_of(references, {"", "files"})) {
    throw Error(
        fmt::format("the git repository at {} keeps its references in a reftable, which libgit2 "
                    "cannot read; scan a copy made with `git clone --ref-format=files`",
                    path));
  }
}

/// A token can be the user's name or part of the query, so both go.
std::string without_credentials(std::string url) {
  const size_t scheme = url.find("://");
  if (scheme == std::string::npos) return url;
  const size_t host = scheme + 3;
  const size_t at = url.rfind('@');
  if (at != std::string::npos && at >= host) url.erase(host, at + 1 - host);
  return url.substr(0, url.find_first_of("?#"));
}

/// The repository that GIT_DIR names, if `start` is the current folder or lies in its work tree.
/// A hook has GIT_DIR set, and may still name another repository by its path.
std::shared_ptr<HandlePool> open_named(const std::string& start) {
  const std::optional<NamedRepository> named = repository_from_environment();
  if (!named) return nullptr;
  const std::string here = fs::current_path();
  const std::string real = without_final_slash(fs::weakly_canonical(start).c_str());
  if (!is_under(real, here) && (named->work_tree.empty() || !is_under(real, named->work_tree)))
    return nullptr;
  // Opened as bare, it is not checked for its owner, and git does not check a named one either.
  OwnedRepository probe;
  check(git_repository_open_bare(probe.out(), named->git_folder.c_str()),
        "open GIT_DIR " + named->git_folder);
  std::string work_tree = named->work_tree;
  if (work_tree.empty() && config_value(probe.get(), "core.worktree").empty() &&
      (config_value(probe.get(), "core.bare") != "true" ||
       fs::exists(named->git_folder + "/gitdir")))
    work_tree = here;
  const bool is_own_repository = real != here && real != work_tree && fs::exists(real + "/.git");
  if (is_own_repository) return nullptr;
  return std::make_shared<HandlePool>(named->git_folder, true, work_tree);
}

/// The repository that holds `start`, or null.
std::shared_ptr<HandlePool> open_enclosing(const std::string& start) {
  Buffer found;
  const int status = git_repository_discover(&found, start.c_str(), 0, nullptr);
  if (status == GIT_ENOTFOUND) return nullptr;
  check(status, "open the git repository at " + start);
  const fs::path git_folder = without_final_slash(found.text().c_str());
  fs::path root = fs::weakly_canonical(start);
  std::error_code unreadable;
  while (root != git_folder && root.has_relative_path() && !fs::exists(root / ".git", unreadable))
    root = root.parent_path();
  return std::make_shared<HandlePool>(start, is_safe_directory(root));
}

/// libgit2 1.5 reads "@" as HEAD only where nothing follows it.
std::string spelled_out(const std::string& revision) {
  return revision.starts_with("@~") || revision.starts_with("@^") ? "HEAD" + revision.substr(1)
                                                                  : revision;
}

}  // namespace

std::optional<Repository> Repository::discover(const std::string& path) {
  start_library();
  const std::string start = fs::absolute(path);
  Repository repository;
  const std::shared_ptr<HandlePool> named = open_named(start);
  repository.handles_ = named ? named : open_enclosing(start);
  if (!repository.handles_) return std::nullopt;
  const auto handle = repository.handles_->borrow();
  require_readable_format(handle.get(), path);
  repository.common_folder_ = without_final_slash(git_repository_commondir(handle.get()));
  repository.work_tree_ = without_final_slash(git_repository_workdir(handle.get()));
  // With no core.bare, libgit2 takes the folder above for the work tree, where git sees none.
  const fs::path git_folder = without_final_slash(git_repository_path(handle.get()));
  if (!named && git_folder.filename() != ".git" &&
      git_folder.parent_path() == repository.work_tree_ &&
      !fs::exists(git_folder.parent_path() / ".git")) {
    repository.work_tree_.clear();
  }
  return repository;
}

std::string Repository::remote_url() const {
  const auto handle = handles_->borrow();
  std::string url = config_value(handle.get(), "remote.origin.url");
  git_strarray names{};
  if (url.empty() && git_remote_list(&names, handle.get()) == 0 && names.count > 0) {
    url = config_value(handle.get(), fmt::format("remote.{}.url", names.strings[0]).c_str());
  }
  git_strarray_dispose(&names);
  return without_credentials(url);
}

bool Repository::has_commits() const {
  return git_repository_head_unborn(handles_->borrow().get()) != 1;
}

std::vector<std::string> Repository::tags(const std::string& glob) const {
  const auto handle = handles_->borrow();
  git_strarray found{};
  check(git_tag_list_match(&found, glob.c_str(), handle.get()), "list the tags");
  std::vector<std::string> names(found.strings, found.strings + found.count);
  git_strarray_dispose(&found);
  std::erase_if(names, [&](const std::string& name) {
    OwnedObject commit;
    const std::string peeled = "refs/tags/" + name + "^{commit}";
    return git_revparse_single(commit.out(), handle.get(), peeled.c_str()) != 0;
  });
  return names;
}

std::string Repository::completeness() const {
  std::vector<std::string> marks;
  std::error_code no_packs;
  for (const auto& file : fs::directory_iterator(common_folder_ + "/objects/pack", no_packs)) {
    if (file.path().extension() == ".promisor") marks.push_back(file.path().filename());
  }
  std::sort(marks.begin(), marks.end());
  const std::string boundary =
      read_from_disk(common_folder_ + "/shallow", Entry::Kind::kFile).bytes;
  return marks.empty() && boundary.empty() ? "" : hex_digest(join(marks, "\n") + boundary);
}

CommitSummary Repository::resolve(const std::string& revision) const {
  const auto handle = handles_->borrow();
  OwnedObject object;
  const int status = git_revparse_single(object.out(), handle.get(), spelled_out(revision).c_str());
  if (status == GIT_EAMBIGUOUS) throw Error(fmt::format("revision '{}' is ambiguous", revision));
  if (status != 0) {
    const char* hint = "";
    if (fs::exists(common_folder_ + "/shallow"))
      hint = ": this is a shallow clone, so fetch it first";
    if (!has_commits()) hint = ": the repository has no commits";
    throw Error(fmt::format("unknown revision '{}'{}", revision, hint));
  }
  OwnedObject peeled;
  if (git_object_peel(peeled.out(), object.get(), GIT_OBJECT_COMMIT) != 0) {
    throw Error(fmt::format("revision '{}' is not a commit", revision));
  }
  OwnedCommit commit;
  check(git_commit_lookup(commit.out(), handle.get(), git_object_id(peeled.get())),
        "read " + revision);
  return {to_hex(*git_commit_id(commit.get())), git_commit_time(commit.get())};
}

}  // namespace assay::git
