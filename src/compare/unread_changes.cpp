#include <algorithm>

#include "compare/sides.h"
#include "git/source.h"

namespace assay::compare {
namespace {

using rules::Unread;

bool has_same_content(const git::Entry* before, const git::Entry* after) {
  return before != nullptr && after != nullptr && !before->id.empty() && before->id == after->id;
}

void withhold_scores(Diff& diff) {
  diff.base.score = diff.head.score = diff.gated_before = diff.gated_after = std::nullopt;
  for (DimensionChange& dimension : diff.dimensions)
    dimension = {.id = dimension.id, .weight = dimension.weight};
  diff.moves.clear();
  diff.measures.clear();
}

/// A file that drops out changes findings in others too, such as those of a CMake file that it
/// includes. So only files that the change edited, and that both sides read, keep theirs.
/// Returns whether anything that could fail a gate was withheld.
bool withhold_changes(const Sides& sides, const StringSet& unread, Diff& diff) {
  StringSet doubtful = unread;
  for (const git::Entry& entry : sides.base_files.entries()) {
    const std::string& path = sides.movement.path_in_head(entry.path);
    if (!unread.contains(path) && !has_same_content(&entry, sides.head_files.find(path))) continue;
    doubtful.insert(entry.path);
    doubtful.insert(path);
  }
  const auto withhold = [&](auto& changes) {
    return std::erase_if(changes, [&](const auto& each) { return doubtful.contains(each.path); });
  };
  withhold(diff.fixed);
  withhold(diff.newly_suppressed);
  withhold(diff.registrations);
  withhold(diff.dependencies);
  withhold(diff.module_edges);
  return withhold(diff.added) + withhold(diff.worse) + withhold(diff.api.changes) != 0;
}

}  // namespace

void withhold_unread(const Sides& sides, Diff& diff) {
  diff.stopped_rules = rules::stopped_rules(sides.head);
  if (diff.stopped_rules.empty()) diff.stopped_rules = rules::stopped_rules(sides.base);

  const std::vector<Unread> in_base = rules::unread_files(sides.base);
  StringMap<const Unread*> before;
  for (const Unread& file : in_base) before.emplace(sides.movement.path_in_head(file.path), &file);
  StringSet paths;
  for (const Unread& file : rules::unread_files(sides.head)) {
    if (const auto old = before.find(file.path); old != before.end()) {
      const Unread& was = *old->second;
      before.erase(old);
      if (was.kind == Unread::Kind::kPartial && file.kind == Unread::Kind::kPartial) continue;
      if (has_same_content(sides.base_files.find(was.path), sides.head_files.find(file.path)))
        continue;
    }
    diff.unread.push_back(file);
    paths.insert(file.path);
  }
  std::vector<Unread> mended;
  for (const Unread& file : in_base) {
    const std::string& path = sides.movement.path_in_head(file.path);
    if (!before.contains(path) || sides.head_files.find(path) == nullptr) continue;
    mended.push_back({"BASE's " + file.path, file.reason, file.kind});
    paths.insert(path);
  }
  if (paths.empty()) return;

  diff.notices.push_back(
      (diff.unread.empty() ? mended : diff.unread).front().sentence() +
      ". So scores are not compared, and findings only in the other files that changed.");
  withhold_scores(diff);
  if (withhold_changes(sides, paths, diff))
    diff.unread.insert(diff.unread.end(), mended.begin(), mended.end());
}

}  // namespace assay::compare
