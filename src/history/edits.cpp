#include "history/edits.h"

#include <algorithm>

#include "git/renames.h"
#include "git/tree_diff.h"

namespace assay::history {
namespace {

using Changes = std::vector<git::TreeChange>;

const git::TreeChange* find_change(const Changes& changes, const std::string& path) {
  // git's order of trees is the byte order of whole paths.
  const auto found = std::ranges::lower_bound(changes, path, {}, &git::TreeChange::path);
  return found != changes.end() && found->path == path ? &*found : nullptr;
}

StringSet folders_of(const Changes& changes) {
  StringSet folders;
  for (const git::TreeChange& change : changes) {
    std::string_view folder = change.path;
    do {
      folder = folder.substr(0, folder.substr(0, folder.size() - 1).rfind('/') + 1);
    } while (!folder.empty() && !folders.contains(folder) && folders.emplace(folder).second);
  }
  return folders;
}

class EditFinder {
 public:
  EditFinder(git::ObjectReader& reader, const git::ObjectId& tree, Interner& paths, Commit& commit)
      : reader_(reader), tree_(tree), paths_(paths), commit_(commit) {}

  bool run(const std::vector<git::ObjectId>& parent_trees) {
    const auto first =
        git::diff_trees(reader_, parent_trees.empty() ? git::ObjectId{} : parent_trees[0], tree_);
    if (!first) return false;
    std::ranges::copy_if(*first, std::back_inserter(edited_),
                         [](const git::TreeChange& change) { return change.after.exists(); });
    if (parent_trees.size() > 1) commit_.taken.resize(parent_trees.size());
    for (size_t parent = 1; parent < parent_trees.size(); ++parent) {
      if (!set_aside_taken(parent_trees[parent], commit_.taken[parent])) return false;
    }
    for (const git::TreeChange& change : edited_) {
      commit_.edits.push_back({paths_.intern(change.path), change.before.exists()
                                                               ? ChangeKind::kModified
                                                               : ChangeKind::kAdded});
    }
    find_predecessors(0, *first);
    for (uint32_t parent = 1; parent < parent_trees.size() && !edited_.empty(); ++parent) {
      const auto changes = git::diff_trees(reader_, parent_trees[parent], tree_);
      if (!changes) return false;
      find_predecessors(parent, *changes);
    }
    return true;
  }

 private:
  bool set_aside_taken(const git::ObjectId& parent_tree, std::vector<PathId>& taken) {
    const StringSet folders = folders_of(edited_);
    const auto changes = git::diff_trees(reader_, parent_tree, tree_, &folders);
    if (!changes) return false;
    std::erase_if(edited_, [&](const git::TreeChange& change) {
      if (find_change(*changes, change.path) != nullptr) return false;
      taken.push_back(paths_.intern(change.path));
      return true;
    });
    return true;
  }

  void find_predecessors(uint32_t parent, const Changes& changes) {
    std::vector<git::LoneFile> added;
    std::vector<size_t> edit_of_added;
    for (size_t i = 0; i < edited_.size(); ++i) {
      const git::TreeChange* change = find_change(changes, edited_[i].path);
      if (change == nullptr || change->is_gitlink) continue;
      Edit& edit = commit_.edits[i];
      if (change->before.exists()) {
        edit.predecessors.push_back({parent, edit.path, change->before});
      } else {
        added.push_back({change->path, change->after});
        edit_of_added.push_back(i);
      }
    }
    std::vector<git::LoneFile> deleted;
    for (const git::TreeChange& change : changes) {
      if (!change.after.exists() && !change.is_gitlink)
        deleted.push_back({change.path, change.before});
    }
    StringSet moved;
    const auto found = git::find_renames(deleted, added, git::BlobAccess::through(reader_));
    for (size_t i = 0; i < added.size(); ++i) {
      Edit& edit = commit_.edits[edit_of_added[i]];
      note_provenance(parent, found[i], deleted, edit);
      if (edit.kind == ChangeKind::kRenamed) moved.insert(paths_[edit.old_path]);
    }
    if (commit_.is_merge) return;
    for (const git::TreeChange& change : changes) {
      if (change.after.exists() || moved.contains(change.path)) continue;
      commit_.edits.push_back({paths_.intern(change.path), ChangeKind::kDeleted});
    }
  }

  void note_provenance(uint32_t parent, const git::Provenance& found,
                       const std::vector<git::LoneFile>& deleted, Edit& edit) {
    edit.is_uncertain |= found.is_uncertain;
    if (found.closest) {
      const git::LoneFile& source = deleted[found.closest->deleted];
      edit.predecessors.push_back({parent, paths_.intern(source.path), source.blob});
    }
    if (found.renamed && !commit_.is_merge) {
      edit.kind = ChangeKind::kRenamed;
      edit.old_path = paths_.intern(deleted[found.renamed->deleted].path);
      edit.similarity = static_cast<uint8_t>(found.renamed->percent);
    }
  }

  git::ObjectReader& reader_;
  const git::ObjectId& tree_;
  Interner& paths_;
  Commit& commit_;
  Changes edited_;  ///< One for each of the first edits, in the same order.
};

}  // namespace

bool find_edits(git::ObjectReader& reader, const git::ObjectId& tree,
                const std::vector<git::ObjectId>& parent_trees, Interner& paths, Commit& commit) {
  if (EditFinder(reader, tree, paths, commit).run(parent_trees)) return true;
  commit.edits.clear();
  commit.taken.clear();
  return false;
}

}  // namespace assay::history
