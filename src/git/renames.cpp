#include "git/renames.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "support/path.h"
#include "support/text.h"

namespace assay::git {
namespace {

// git's own figures, so that both find the same renames.
constexpr double kLeastLikeness = 0.5;
constexpr double kLeastLikenessOfNamesakes = 0.75;
constexpr size_t kChunkBytes = 64;
constexpr size_t kCandidatesKept = 4;
/// Past this many pairs, only equal files and namesakes are matched.
constexpr size_t kMaxPairs = 4'000'000;

/// How many bytes of a file lie in each distinct line, read on first use.
class Profile {
 public:
  Profile(const LoneFile& file, const BlobAccess& blobs) : file_(file), blobs_(blobs) {}

  bool is_missing() const { return is_measured_ && !size_; }

  double likeness(Profile& other, double least) {
    const size_t own_size = size();
    const size_t other_size = other.size();
    const auto larger = static_cast<double>(std::max(own_size, other_size));
    if (larger == 0 || static_cast<double>(std::min(own_size, other_size)) < larger * least)
      return 0;
    size_t shared = 0;
    size_t possible = own_size;
    const std::vector<Chunk>& theirs = other.chunks();
    auto match = theirs.begin();
    for (const Chunk& chunk : chunks()) {
      while (match != theirs.end() && match->hash < chunk.hash) ++match;
      if (match == theirs.end()) break;
      const size_t common = match->hash == chunk.hash ? std::min(chunk.bytes, match->bytes) : 0;
      shared += common;
      possible -= chunk.bytes - common;
      if (static_cast<double>(possible) < larger * least) return 0;
    }
    return static_cast<double>(shared) / larger;
  }

 private:
  struct Chunk {
    uint32_t hash;
    uint32_t bytes;
  };

  size_t size() {
    if (!is_measured_) size_ = blobs_.size(file_);
    is_measured_ = true;
    return size_.value_or(0);
  }

  const std::vector<Chunk>& chunks() {
    if (is_read_) return chunks_;
    is_read_ = true;
    const std::string text = replace_all(blobs_.read(file_).value_or(""), "\r\n", "\n");
    std::vector<Chunk> all;
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view most = rest.substr(0, kChunkBytes);
      const size_t bytes = std::min(most.find('\n'), most.size() - 1) + 1;
      all.push_back(
          {static_cast<uint32_t>(hash64(most.substr(0, bytes))), static_cast<uint32_t>(bytes)});
      rest.remove_prefix(bytes);
    }
    std::sort(all.begin(), all.end(), [](Chunk a, Chunk b) { return a.hash < b.hash; });
    for (const Chunk& chunk : all) {
      if (chunks_.empty() || chunks_.back().hash != chunk.hash) chunks_.push_back({chunk.hash, 0});
      chunks_.back().bytes += chunk.bytes;
    }
    return chunks_;
  }

  const LoneFile& file_;
  const BlobAccess& blobs_;
  std::optional<size_t> size_;
  std::vector<Chunk> chunks_;
  bool is_measured_ = false;
  bool is_read_ = false;
};

struct Candidate {
  double likeness;
  size_t shared_tail;  ///< Of the two paths, if the files' names are equal; else 0.
  size_t deleted;
  size_t added;

  /// The better one sorts first.
  bool operator<(const Candidate& other) const {
    return std::tie(other.likeness, other.shared_tail, deleted, added) <
           std::tie(likeness, shared_tail, other.deleted, other.added);
  }
};

class RenameSearch {
 public:
  RenameSearch(const std::vector<LoneFile>& deleted, const std::vector<LoneFile>& added,
               const BlobAccess& blobs)
      : deleted_(deleted), added_(added), blobs_(blobs), found_(added.size()) {
    for (size_t i = 0; i < deleted.size(); ++i) {
      profiles_.emplace_back(deleted[i], blobs);
      by_blob_[deleted[i].blob].push_back(i);
      by_name_[file_name(deleted[i].path)].push_back(i);
    }
  }

  std::vector<Provenance> run() {
    std::vector<size_t> unmatched;
    for (size_t i = 0; i < added_.size(); ++i) {
      if (!match_equal(i) && !match_namesake(i)) unmatched.push_back(i);
    }
    const bool is_affordable = unmatched.size() * deleted_.size() <= kMaxPairs;
    for (const size_t i : unmatched) match_any(i, is_affordable);
    pair_off();
    return std::move(found_);
  }

 private:
  Candidate candidate(double likeness, size_t deleted, size_t added) const {
    const std::string_view from = deleted_[deleted].path;
    const std::string_view to = added_[added].path;
    const auto tail = std::mismatch(from.rbegin(), from.rend(), to.rbegin(), to.rend()).first;
    const bool is_namesake = file_name(from) == file_name(to);
    return {likeness, is_namesake ? static_cast<size_t>(tail - from.rbegin()) : 0, deleted, added};
  }

  static Likeness likeness_of(const Candidate& candidate) {
    return {candidate.deleted, static_cast<int>(candidate.likeness * 100)};
  }

  bool keep_best(std::vector<Candidate> candidates) {
    if (candidates.empty()) return false;
    std::sort(candidates.begin(), candidates.end());
    candidates.resize(std::min(candidates.size(), kCandidatesKept));
    found_[candidates[0].added].closest = likeness_of(candidates[0]);
    candidates_.insert(candidates_.end(), candidates.begin(), candidates.end());
    return true;
  }

  bool match_equal(size_t added) {
    const auto equal = by_blob_.find(added_[added].blob);
    if (equal == by_blob_.end()) return false;
    std::vector<Candidate> candidates;
    const size_t most = std::min(equal->second.size(), kMaxPairs / added_.size() + 1);
    for (size_t i = 0; i < most; ++i) candidates.push_back(candidate(1, equal->second[i], added));
    return keep_best(std::move(candidates));
  }

  bool match_namesake(size_t added) {
    const auto namesakes = by_name_.find(file_name(added_[added].path));
    if (namesakes == by_name_.end() || namesakes->second.size() != 1) return false;
    const size_t deleted = namesakes->second[0];
    const double likeness =
        Profile(added_[added], blobs_).likeness(profiles_[deleted], kLeastLikenessOfNamesakes);
    return likeness >= kLeastLikenessOfNamesakes &&
           keep_best({candidate(likeness, deleted, added)});
  }

  void match_any(size_t added, bool is_affordable) {
    Profile profile(added_[added], blobs_);
    std::vector<Candidate> candidates;
    bool is_any_missing = false;
    const auto consider = [&](size_t deleted) {
      const double likeness = profile.likeness(profiles_[deleted], kLeastLikeness);
      if (likeness >= kLeastLikeness) candidates.push_back(candidate(likeness, deleted, added));
      is_any_missing |= profile.is_missing() || profiles_[deleted].is_missing();
    };
    if (is_affordable) {
      for (size_t deleted = 0; deleted < deleted_.size(); ++deleted) consider(deleted);
    } else if (const auto namesakes = by_name_.find(file_name(added_[added].path));
               namesakes != by_name_.end() &&
               namesakes->second.size() * added_.size() <= kMaxPairs) {
      for (const size_t deleted : namesakes->second) consider(deleted);
    }
    found_[added].is_uncertain = !keep_best(std::move(candidates)) && is_any_missing;
  }

  void pair_off() {
    std::sort(candidates_.begin(), candidates_.end());
    std::vector<bool> is_taken(deleted_.size());
    for (const Candidate& candidate : candidates_) {
      if (is_taken[candidate.deleted] || found_[candidate.added].renamed) continue;
      is_taken[candidate.deleted] = true;
      found_[candidate.added].renamed = likeness_of(candidate);
    }
  }

  const std::vector<LoneFile>& deleted_;
  const std::vector<LoneFile>& added_;
  const BlobAccess& blobs_;
  std::vector<Provenance> found_;
  std::vector<Profile> profiles_;
  std::unordered_map<ObjectId, std::vector<size_t>, ObjectIdHash> by_blob_;
  std::unordered_map<std::string_view, std::vector<size_t>> by_name_;
  std::vector<Candidate> candidates_;
};

std::vector<LoneFile> files_only_in(const Source& source, const Source& other) {
  std::vector<LoneFile> files;
  for (const Entry& entry : source.entries()) {
    if (entry.kind == Entry::Kind::kGitlink || entry.id.empty()) continue;
    if (!other.find(entry.path)) files.push_back({entry.path, ObjectId::from_hex(entry.id)});
  }
  return files;
}

}  // namespace

BlobAccess BlobAccess::through(const ObjectReader& reader) {
  return {[&reader](const LoneFile& file) { return reader.size(file.blob); },
          [&reader](const LoneFile& file) { return reader.blob(file.blob); }};
}

BlobAccess BlobAccess::by_reading(const Reader& read) {
  const auto size = [read](const LoneFile& file) {
    const std::optional<std::string> bytes = read(file);
    return bytes ? std::optional(bytes->size()) : std::nullopt;
  };
  return {size, read};
}

std::vector<Provenance> find_renames(const std::vector<LoneFile>& deleted,
                                     const std::vector<LoneFile>& added, const BlobAccess& blobs) {
  if (deleted.empty() || added.empty()) return std::vector<Provenance>(added.size());
  return RenameSearch(deleted, added, blobs).run();
}

std::vector<Rename> find_renames(const Source& before, const Source& after) {
  const std::vector<LoneFile> deleted = files_only_in(before, after);
  const std::vector<LoneFile> added = files_only_in(after, before);
  const auto read = [&](const LoneFile& file) -> std::optional<std::string> {
    const Source& source = before.find(file.path) ? before : after;
    Content content = source.read(*source.find(file.path));
    if (!content.problem.empty()) return std::nullopt;
    return std::move(content.bytes);
  };
  const std::vector<Provenance> found = find_renames(deleted, added, BlobAccess::by_reading(read));
  std::vector<Rename> renames;
  for (size_t i = 0; i < added.size(); ++i) {
    if (const std::optional<Likeness>& source = found[i].renamed) {
      renames.push_back({std::string(deleted[source->deleted].path), std::string(added[i].path)});
    }
  }
  return renames;
}

}  // namespace assay::git
