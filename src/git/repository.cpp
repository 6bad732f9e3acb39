#include "git/repository.h"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "assay/error.h"
#include "git/library.h"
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

}  // namespace

std::optional<Repository> Repository::discover(const std::string& path) {
  start_library();
  const std::string start = fs::absolute(path);
  Buffer found;
  const int status = git_repository_discover(&found, start.c_str(), 0, nullptr);
  if (status == GIT_ENOTFOUND) return std::nullopt;
  check(status, "open the git repository at " + path);

  Repository repository;
  repository.handles_ = std::make_shared<HandlePool>(start);
  const auto handle = repository.handles_->borrow();
  require_readable_format(handle.get(), path);
  repository.common_folder_ = without_final_slash(git_repository_commondir(handle.get()));
  repository.work_tree_ = without_final_slash(git_repository_workdir(handle.get()));
  // With no core.bare, libgit2 takes the folder above for the work tree, where git sees none.
  const fs::path git_folder = without_final_slash(git_repository_path(handle.get()));
  if (git_folder.filename() != ".git" && git_folder.parent_path() == repository.work_tree_ &&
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
  const int status = git_revparse_single(object.out(), handle.get(), revision.c_str());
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
