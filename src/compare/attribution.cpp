#include <algorithm>

#include "compare/sides.h"
#include "history/lineage.h"

namespace assay::compare {
namespace {

StringSet read_set(store::Statement statement) {
  StringSet values;
  while (statement.step()) values.insert(statement.text(0));
  return values;
}

class Attribution {
 public:
  Attribution(const Sides& sides, const Diff& diff)
      : blame_(sides.head.prepare("SELECT DISTINCT commit_id FROM blame"
                                  " WHERE path = ? AND last_line >= ? AND first_line <= ?")),
        extent_(sides.head.prepare("SELECT max(end_line) FROM symbols"
                                   " WHERE path = ? AND line = ? AND qualified_name = ?")),
        details_(sides.head.prepare("SELECT subject, author FROM commits WHERE id = ?")),
        sweep_(sides.head.prepare(
            "SELECT 1 FROM commits c WHERE id = ?1 AND (intent = 'style' OR files > ?3)"
            " AND NOT EXISTS (SELECT 1 FROM changes"
            " WHERE commit_id = ?1 AND path = ?2 AND kind = 'added')")) {
    const StringSet old_commits = read_set(sides.base.query("SELECT id FROM commits"));
    std::vector<std::string> own_changes;
    bool reaches_base = false;
    for (auto row = sides.head.query("SELECT id, is_merge FROM commits"); row.step();) {
      const std::string id = row.text(0);
      reaches_base |= id == diff.base.revision;
      if (old_commits.contains(id)) continue;
      new_commits_.insert(id);
      if (row.integer(1) == 0) own_changes.push_back(id);
    }
    const bool is_one_step = reaches_base && own_changes.size() == 1 && diff.head.kind == "commit";
    if (is_one_step) only_commit_ = own_changes.front();
  }

  void attribute(StoredFinding& finding, bool is_new) {
    // A rule that names a commit knows best, as of a document whose subject a commit removed.
    if (new_commits_.contains(finding.about_commit)) finding.commit = finding.about_commit;
    if (finding.commit.empty()) {
      extent_.with(finding.path, finding.line, finding.symbol).step();
      const int64_t end = std::max<int64_t>(extent_.integer(0), finding.line);
      finding.commit = sole_commit(finding, is_new ? finding.line : end);
      if (finding.commit.empty()) finding.commit = sole_commit(finding, end);
    }
    if (finding.commit.empty()) finding.commit = only_commit_;
    if (!details_.with(finding.commit).step()) return;
    finding.commit_subject = details_.text(0);
    finding.commit_author = details_.text(1);
  }

 private:
  /// The one commit since BASE that has lines from the finding's up to `last_line`, if it is one.
  std::string sole_commit(const StoredFinding& finding, int64_t last_line) {
    std::vector<std::string> found;
    for (blame_.with(finding.path, finding.line, last_line); blame_.step();) {
      if (new_commits_.contains(blame_.text(0))) found.push_back(blame_.text(0));
    }
    // Formatting, or a sweep over the tree, rewrites lines whose faults were there before.
    const bool is_sole =
        found.size() == 1 && !sweep_.with(found[0], finding.path, history::kBulkFiles).step();
    return is_sole ? found[0] : "";
  }

  store::Statement blame_;
  store::Statement extent_;
  store::Statement details_;
  store::Statement sweep_;
  StringSet new_commits_;
  std::string only_commit_;
};

}  // namespace

void attribute_findings(const Sides& sides, Diff& diff) {
  if (diff.added.empty() && diff.worse.empty()) return;
  Attribution attribution(sides, diff);
  for (StoredFinding& finding : diff.added) attribution.attribute(finding, true);
  for (StoredFinding& finding : diff.worse) attribution.attribute(finding, false);
}

}  // namespace assay::compare
