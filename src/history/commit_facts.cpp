#include <algorithm>
#include <map>

#include "history/revision_facts.h"
#include "tables/history.h"

namespace assay::history {
namespace {

/// In a larger commit, two files may have nothing to do with each other.
constexpr size_t kMostFilesOfOneChange = 30;
constexpr int kFewestCoChanges = 5;

/// The commits that the tip reaches without entering a branch that a reviewed merge brought in.
std::vector<bool> find_direct_commits(const RevisionHistory& history) {
  std::vector<bool> is_direct(history.log.commits.size());
  is_direct[history.ancestry.front()] = true;
  for (const CommitNumber number : history.ancestry) {
    if (!is_direct[number]) continue;
    const Commit& commit = history.log.commits[number];
    for (const CommitNumber parent : commit.parents) {
      is_direct[parent] = true;
      if (commit.has_review_trace) break;
    }
  }
  return is_direct;
}

/// A file that the commit changed and that still has that path; source before any other.
std::optional<FileId> file_to_cite(const RevisionHistory& history, const Commit& commit) {
  std::optional<FileId> cited;
  for (const Edit& edit : commit.edits) {
    const std::optional<FileId> file = history.tree.find(history.log.paths[edit.path]);
    if (!file || edit.kind == ChangeKind::kDeleted) continue;
    if (history.tree.files[*file].role == Role::kSource) return file;
    if (!cited && history.tree.files[*file].is_hand_written()) cited = file;
  }
  return cited;
}

}  // namespace

void tabulate_recent_commits(const RevisionHistory& history, Rows& rows) {
  const std::vector<bool> is_direct = find_direct_commits(history);
  for (const Work& work : history.works) {
    if (!work.is_recent) continue;
    const Commit& commit = history.log.commits[work.commit];
    rows.add(table::RecentCommit{.commit_id = commit.id.hex(),
                                 .is_reviewed = commit.has_review_trace || !is_direct[work.commit],
                                 .file_id = file_to_cite(history, commit)});
  }
}

void tabulate_co_changes(const RevisionHistory& history, Rows& rows) {
  std::vector<int> commits(history.tree.files.size());
  std::map<std::pair<FileId, FileId>, int> together;
  for (const Work& work : history.works) {
    const Commit& commit = history.log.commits[work.commit];
    if (!work.is_recent || is_bulk(commit) || commit.edits.size() > kMostFilesOfOneChange) continue;
    for (auto first = work.files.begin(); first != work.files.end(); ++first) {
      ++commits[*first];
      for (auto second = first + 1; second != work.files.end(); ++second) {
        ++together[{*first, *second}];
      }
    }
  }
  for (const auto& [files, count] : together) {
    if (count < kFewestCoChanges) continue;
    rows.add(table::CoChange{.together = count,
                             .commits = commits[files.first],
                             .partner_commits = commits[files.second],
                             .file_id = files.first,
                             .partner_id = files.second});
  }
}

}  // namespace assay::history
