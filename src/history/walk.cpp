#include "history/walk.h"

#include <algorithm>
#include <atomic>
#include <unordered_set>

#include "assay/error.h"
#include "history/edits.h"
#include "support/text.h"

namespace assay::history {
namespace {

/// Neighbouring commits share most of their trees, so a worker takes many in a row.
constexpr size_t kCommitsPerBatch = 256;

class Walk {
 public:
  Walk(const git::Repository& repository, const Workers& workers, Log& log)
      : workers_(workers), log_(log), first_new_(log.commits.size()) {
    for (unsigned i = 0; i < workers.count(); ++i) readers_.emplace_back(repository);
  }

  /// Depth first, so that parents get their numbers before their children.
  void read_commits(const git::ObjectId& tip) {
    struct Visit {
      git::ObjectId id;
      git::CommitObject object;
      size_t next_parent = 0;
    };
    std::vector<Visit> stack;
    // Ids are not verified, so a damaged object could name itself as its ancestor.
    std::unordered_set<git::ObjectId, git::ObjectIdHash> entered;
    const auto enter = [&](const git::ObjectId& id) {
      if (log_.numbers.contains(id) || !entered.insert(id).second) return;
      if (auto object = readers_[0].commit(id)) stack.push_back({id, std::move(*object)});
    };
    enter(tip);
    while (!stack.empty()) {
      Visit& visit = stack.back();
      if (visit.next_parent < visit.object.parents.size()) {
        enter(git::ObjectId(visit.object.parents[visit.next_parent++]));
      } else {
        add(visit.id, std::move(visit.object));
        stack.pop_back();
      }
    }
    if (!log_.numbers.contains(tip)) throw Error("cannot read commit " + tip.hex());
  }

  std::vector<Description> examine_commits(const Stage& stage) {
    std::vector<Description> descriptions(objects_.size());
    const size_t batches = (objects_.size() + kCommitsPerBatch - 1) / kCommitsPerBatch;
    // Each batch numbers paths by itself, so that the log's numbers do not depend on timing.
    std::vector<Interner> paths(batches);
    std::atomic<size_t> done = 0;
    workers_.for_each(batches, [&](size_t batch, unsigned worker) {
      const size_t begin = batch * kCommitsPerBatch;
      const size_t end = std::min(objects_.size(), begin + kCommitsPerBatch);
      // Packs store an old tree as a delta against a newer one.
      for (size_t i = end; i-- > begin;) {
        descriptions[i] = examine(i, readers_[worker], paths[batch]);
      }
      stage.advance(done += end - begin, objects_.size());
    });
    for (size_t i = 0; i < objects_.size(); ++i) {
      renumber_paths(paths[i / kCommitsPerBatch], log_.commits[first_new_ + i]);
    }
    return descriptions;
  }

 private:
  void add(const git::ObjectId& id, git::CommitObject object) {
    const git::Signature& author = object.author;
    Commit commit{
        .id = id,
        .author = log_.signatures.intern(to_valid_utf8(author.name + '\n' + author.email)),
        .time = object.author_time,
        .commit_time = object.commit_time,
        .is_merge = object.parents.size() > 1};
    for (const git::ObjectId& parent : object.parents) {
      const auto found = log_.numbers.find(parent);
      if (found != log_.numbers.end()) commit.parents.push_back(found->second);
    }
    commit.lacks_parents = commit.parents.size() < object.parents.size();
    log_.add(std::move(commit));
    objects_.push_back(std::move(object));
  }

  Description examine(size_t index, git::ObjectReader& reader, Interner& paths) {
    git::CommitObject& object = objects_[index];
    Commit& commit = log_.commits[first_new_ + index];
    Description description{read_message(object.message, commit.is_merge),
                            to_valid_utf8(object.committer.name)};
    std::string().swap(object.message);
    commit.intent = description.message.intent;
    commit.has_review_trace = description.message.has_review_trace;

    std::vector<git::ObjectId> parent_trees;
    for (const CommitNumber parent : commit.parents) {
      if (parent >= first_new_) {
        parent_trees.push_back(objects_[parent - first_new_].tree);
      } else if (const auto known = reader.commit(log_.commits[parent].id)) {
        parent_trees.push_back(known->tree);
      }
    }
    const bool is_comparable = parent_trees.size() == commit.parents.size() &&
                               !(commit.lacks_parents && commit.parents.empty());
    commit.is_opaque =
        !is_comparable || !find_edits(reader, object.tree, parent_trees, paths, commit);
    return description;
  }

  void renumber_paths(const Interner& batch_paths, Commit& commit) {
    const auto renumber = [&](PathId& path) { path = log_.paths.intern(batch_paths[path]); };
    for (Edit& edit : commit.edits) {
      renumber(edit.path);
      if (edit.kind == ChangeKind::kRenamed) renumber(edit.old_path);
      for (Predecessor& predecessor : edit.predecessors) renumber(predecessor.path);
    }
    for (std::vector<PathId>& paths : commit.taken) std::ranges::for_each(paths, renumber);
  }

  const Workers& workers_;
  Log& log_;
  size_t first_new_;
  std::vector<git::ObjectReader> readers_;
  std::vector<git::CommitObject> objects_;  ///< One for each commit from first_new_ on.
};

}  // namespace

std::vector<Description> extend_log(const git::Repository& repository, const git::ObjectId& tip,
                                    const Workers& workers, Progress& progress, Log& log) {
  const Stage stage(progress, "commits");
  Walk walk(repository, workers, log);
  walk.read_commits(tip);
  return walk.examine_commits(stage);
}

}  // namespace assay::history
