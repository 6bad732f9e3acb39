#include "git/past_files.h"

#include "git/library.h"

namespace assay::git {

std::string blob_at(const Repository& repository, const std::string& commit,
                    const std::string& path) {
  const HandlePool::Lease handle = repository.handles()->borrow();
  const git_oid id = from_hex(commit);
  OwnedCommit found;
  OwnedTree tree;
  Owned<git_tree_entry, git_tree_entry_free> entry;
  if (git_commit_lookup(found.out(), handle.get(), &id) < 0 ||
      git_commit_tree(tree.out(), found.get()) < 0 ||
      git_tree_entry_bypath(entry.out(), tree.get(), path.c_str()) < 0 ||
      git_tree_entry_type(entry.get()) != GIT_OBJECT_BLOB) {
    return {};
  }
  return to_hex(*git_tree_entry_id(entry.get()));
}

std::string blob_text(const Repository& repository, const std::string& blob) {
  return read_blob(repository.handles()->borrow().get(), from_hex(blob)).bytes;
}

}  // namespace assay::git
