#pragma once

// What a walk learns from commits and trees. None of it depends on the audited revision, so it is
// stored, and a later scan reads only the commits that are new.

#include <cstdint>
#include <deque>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "git/objects.h"
#include "history/message.h"
#include "support/string_map.h"

namespace assay::history {

/// A position in Log::commits. It depends on what was scanned before, so no result may.
using CommitNumber = uint32_t;
using PathId = uint32_t;
constexpr CommitNumber kNoCommit = std::numeric_limits<CommitNumber>::max();
constexpr PathId kNoPath = std::numeric_limits<PathId>::max();

/// Numbers distinct strings from 0.
class Interner {
 public:
  uint32_t intern(std::string_view text);
  std::optional<uint32_t> find(std::string_view text) const;
  const std::string& operator[](uint32_t id) const { return texts_[id]; }
  uint32_t size() const { return static_cast<uint32_t>(texts_.size()); }

 private:
  std::deque<std::string> texts_;  ///< A deque never moves them, and the keys point into them.
  ViewMap<uint32_t> ids_;
};

/// A file in one parent that an edited file's lines may come from.
struct Predecessor {
  uint32_t parent = 0;  ///< A position in Commit::parents.
  PathId path = 0;
  git::ObjectId blob;

  void serialize(auto& archive) { archive(parent, path, blob); }
};

enum class ChangeKind : uint8_t { kAdded, kModified, kDeleted, kRenamed };
std::string_view name_of(ChangeKind kind);

/// A path whose content is in none of the commit's parents.
struct Edit {
  PathId path = 0;
  ChangeKind kind = ChangeKind::kAdded;
  PathId old_path = 0;        ///< Of a rename.
  uint8_t similarity = 0;     ///< Of a rename, in percent.
  bool is_uncertain = false;  ///< A missing blob may hide a predecessor.
  std::vector<Predecessor> predecessors;

  void serialize(auto& archive) {
    archive(path, kind, old_path, similarity, is_uncertain, predecessors);
  }
};

struct Commit {
  git::ObjectId id;
  std::vector<CommitNumber> parents;  ///< Those that the clone has.
  uint32_t author = 0;                ///< In Log::signatures.
  int64_t time = 0;                   ///< The author's.
  int64_t commit_time = 0;
  Intent intent = Intent::kUnknown;
  bool has_review_trace = false;
  bool is_merge = false;
  bool lacks_parents = false;  ///< As at the boundary of a shallow clone.
  bool is_opaque = false;      ///< Its edits are unknown, for want of a parent or a tree.
  std::vector<Edit> edits;
  /// For each parent of a merge, the paths that are as in it and not as in an earlier parent. The
  /// first parent's list stays empty: it stands for every path that is named nowhere.
  std::vector<std::vector<PathId>> taken;

  /// Whether `edits` is the work of its author: a merge's are mostly that of others.
  bool has_own_changes() const { return !is_merge && !is_opaque; }

  /// Without the id and the parents, which the store keeps in its own terms.
  void serialize(auto& archive) {
    archive(author, time, commit_time, intent, has_review_trace, is_merge, lacks_parents, is_opaque,
            edits, taken);
  }
};

struct Log {
  std::vector<Commit> commits;  ///< Parents come before their children.
  tsl::robin_map<git::ObjectId, CommitNumber, git::ObjectIdHash> numbers;
  Interner paths;
  Interner signatures;  ///< Each is a name, a newline and an address.

  CommitNumber add(Commit commit);
  /// `tip` and its ancestors, children first, and otherwise newest first.
  std::vector<CommitNumber> ancestry(CommitNumber tip) const;
};

}  // namespace assay::history
