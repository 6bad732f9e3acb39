#include "history/lineage.h"

#include <algorithm>

namespace assay::history {
namespace {

/// Recent commits are those of the last two years, within bounds that keep a dormant project
/// measurable and a busy one current.
constexpr int64_t kRecentSeconds = int64_t{2} * 365 * 24 * 60 * 60;
constexpr size_t kFewestRecentCommits = 200;
constexpr size_t kMostRecentCommits = 5000;

}  // namespace

bool is_bulk(const Commit& commit) {
  return commit.edits.size() > kBulkFiles || commit.parents.empty();
}

std::vector<Work> follow_files(const Log& log, const std::vector<CommitNumber>& ancestry,
                               const Tree& tree) {
  std::vector<std::optional<FileId>> file_at(log.paths.size());
  for (FileId file = 0; file < tree.files.size(); ++file) {
    if (const auto path = log.paths.find(tree.files[file].path)) file_at[*path] = file;
  }
  const int64_t now = log.commits[ancestry.front()].commit_time;
  std::vector<Work> works;
  for (const CommitNumber number : ancestry) {
    const Commit& commit = log.commits[number];
    if (!commit.has_own_changes()) continue;
    Work work{.commit = number,
              .is_recent =
                  works.size() < kFewestRecentCommits ||
                  (works.size() < kMostRecentCommits && commit.commit_time > now - kRecentSeconds)};
    for (const Edit& edit : commit.edits) {
      const std::optional<FileId> file = file_at[edit.path];
      const bool is_move = edit.kind == ChangeKind::kRenamed;
      if (is_move) file_at[edit.old_path] = file;
      const bool is_unchanged =
          edit.kind == ChangeKind::kDeleted || (is_move && edit.similarity == 100);
      if (file && !is_unchanged) work.files.push_back(*file);
    }
    std::sort(work.files.begin(), work.files.end());
    work.files.erase(std::unique(work.files.begin(), work.files.end()), work.files.end());
    works.push_back(std::move(work));
  }
  return works;
}

}  // namespace assay::history
