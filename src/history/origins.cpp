#include "history/origins.h"

#include <algorithm>

namespace assay::history {
namespace {

/// Nothing can be followed through an opaque commit, so it starts a tree of its own.
CommitNumber first_parent(const Commit& commit) {
  return commit.parents.empty() || commit.is_opaque ? kNoCommit : commit.parents[0];
}

}  // namespace

Origins::Origins(const Log& log)
    : log_(log), spans_(log.commits.size()), touches_(log.paths.size()) {
  number_first_parent_forest();
  for (CommitNumber number = 0; number < log.commits.size(); ++number) {
    const Commit& commit = log.commits[number];
    for (size_t i = 0; i < commit.edits.size(); ++i) {
      touches_[commit.edits[i].path].push_back({number, static_cast<int32_t>(i)});
    }
    for (size_t parent = 1; parent < commit.taken.size(); ++parent) {
      for (const PathId path : commit.taken[parent]) {
        touches_[path].push_back({number, -static_cast<int32_t>(parent)});
      }
    }
  }
}

void Origins::number_first_parent_forest() {
  for (size_t number = spans_.size(); number-- > 0;) {
    const CommitNumber parent = first_parent(log_.commits[number]);
    if (parent != kNoCommit) spans_[parent].size += spans_[number].size;
  }
  std::vector<uint32_t> next_child(spans_.size());
  uint32_t next_root = 0;
  for (size_t number = 0; number < spans_.size(); ++number) {
    const CommitNumber parent = first_parent(log_.commits[number]);
    uint32_t& next = parent == kNoCommit ? next_root : next_child[parent];
    spans_[number].begin = next;
    next += spans_[number].size;
    next_child[number] = spans_[number].begin + 1;
  }
}

const Origins::Touch* Origins::last_touch(CommitNumber commit, PathId path) const {
  if (path == kNoPath) return nullptr;
  const std::vector<Touch>& touches = touches_[path];
  const uint32_t position = spans_[commit].begin;
  for (auto touch = std::ranges::upper_bound(touches, commit, {}, &Touch::commit);
       touch != touches.begin();) {
    const Span& span = spans_[(--touch)->commit];
    if (position >= span.begin && position - span.begin < span.size) return &*touch;
  }
  return nullptr;
}

std::optional<Origins::Found> Origins::find(CommitNumber commit, PathId path,
                                            const git::ObjectId& blob) const {
  while (const Touch* touch = last_touch(commit, path)) {
    const Commit& touching = log_.commits[touch->commit];
    if (touch->what < 0) {
      commit = touching.parents[-touch->what];
      continue;
    }
    const Edit& edit = touching.edits[touch->what];
    const auto moved = std::ranges::find(edit.predecessors, blob, &Predecessor::blob);
    if (moved == edit.predecessors.end()) return Found{{touch->commit, path}, &edit};
    commit = touching.parents[moved->parent];
    path = moved->path;
  }
  return std::nullopt;
}

}  // namespace assay::history
