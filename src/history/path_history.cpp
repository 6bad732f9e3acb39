#include "history/path_history.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "support/path.h"

namespace assay::history {

PathHistory::PathHistory(const Log& log, const std::vector<CommitNumber>& ancestry,
                         const Tree& tree)
    : log_(log),
      tree_(tree),
      commits_(ancestry.rbegin(), ancestry.rend()),
      moments_(log.commits.size()),
      events_(log.paths.size()) {
  for (Moment moment = 0; moment < commits_.size(); ++moment) {
    moments_[commits_[moment]] = moment;
    const Commit& commit = log.commits[commits_[moment]];
    if (commit.has_own_changes()) add_events(moment, commit);
  }
  for (PathId path = 0; path < events_.size(); ++path) {
    if (std::ranges::any_of(events_[path], &Event::removes) && !exists(log.paths[path]))
      gone_.emplace_back(log.paths[path]);
  }
  std::ranges::sort(gone_);
  for (const std::string_view path : gone_) gone_by_name_.emplace(file_name(path), path);
}

void PathHistory::add_events(Moment moment, const Commit& commit) {
  using enum Event::Kind;
  for (const Edit& edit : commit.edits) {
    if (edit.kind == ChangeKind::kRenamed) {
      events_[edit.old_path].push_back({moment, kRenamedTo, edit.path});
      events_[edit.path].push_back({moment, kRenamedFrom, edit.old_path});
    } else {
      events_[edit.path].push_back(
          {moment, edit.kind == ChangeKind::kDeleted ? kDeleted : kWritten});
    }
  }
}

bool PathHistory::exists(std::string_view path) const {
  return tree_.has_file(path) || tree_.folders.contains(path);
}

std::vector<std::string_view> PathHistory::changed_by(Moment moment) const {
  const Commit& commit = log_.commits[commits_[moment]];
  std::vector<std::string_view> paths;
  for (const Edit& edit : commit.edits) {
    if (commit.has_own_changes() && edit.kind != ChangeKind::kDeleted)
      paths.emplace_back(log_.paths[edit.path]);
  }
  std::ranges::sort(paths);
  return paths;
}

std::vector<std::string_view> PathHistory::gone_ending_with(std::string_view tail) const {
  std::vector<std::string_view> paths;
  for (auto [entry, end] = gone_by_name_.equal_range(file_name(tail)); entry != end; ++entry) {
    if (path_ends_with(entry->second, tail)) paths.push_back(entry->second);
  }
  return paths;
}

std::optional<Fate> PathHistory::fate_of(std::string_view path) const {
  if (!std::ranges::binary_search(gone_, path)) return fate_of_folder(path);
  const std::vector<Event>& events = events_[log_.paths.find(path).value()];
  const Event& removal =
      *std::find_if(events.rbegin(), events.rend(), std::mem_fn(&Event::removes));
  Fate fate{std::string(path), events.front().moment, removal.moment, {}};
  if (removal.kind == Event::Kind::kRenamedTo) {
    const std::string_view last = versions(log_.paths[removal.other], removal.moment).back().path;
    if (!last.empty() && exists(last)) fate.new_path = last;
  }
  return fate;
}

/// A folder goes with its last file, and has moved if most of its last files went to one place.
std::optional<Fate> PathHistory::fate_of_folder(std::string_view folder) const {
  const std::string prefix = std::string(folder) + "/";
  std::optional<Fate> whole;
  std::map<std::string, int> destinations;
  int last_files = 0;
  for (auto path = std::ranges::lower_bound(gone_, std::string_view(prefix));
       path != gone_.end() && path->starts_with(prefix); ++path) {
    const Fate file = *fate_of(*path);
    if (!whole) whole = Fate{std::string(folder), file.added, file.removed, {}};
    whole->added = std::min(whole->added, file.added);
    if (file.removed < whole->removed) continue;
    if (file.removed > whole->removed) {
      whole->removed = file.removed;
      destinations.clear();
      last_files = 0;
    }
    ++last_files;
    const std::string_view inner = path->substr(folder.size());
    if (file.new_path.ends_with(inner)) {
      ++destinations[file.new_path.substr(0, file.new_path.size() - inner.size())];
    }
  }
  for (const auto& [destination, files] : destinations) {
    if (2 * files > last_files) whole->new_path = destination;
  }
  return whole;
}

std::vector<Version> PathHistory::versions(std::string_view path, Moment moment) const {
  std::vector<Version> found;
  const PathId start = log_.paths.find(path).value_or(kNoPath);

  // Each rename moves strictly away from `moment`, so both walks end.
  int64_t limit = moment;
  for (PathId next = start; next != kNoPath;) {
    const PathId current = std::exchange(next, kNoPath);
    for (const Event& event : std::views::reverse(events_[current])) {
      if (event.moment > limit || event.removes()) continue;
      found.push_back({event.moment, log_.paths[current]});
      if (event.kind != Event::Kind::kRenamedFrom) continue;
      limit = int64_t{event.moment} - 1;
      next = event.other;
      break;
    }
  }
  std::ranges::reverse(found);

  for (PathId next = start; next != kNoPath;) {
    const PathId current = std::exchange(next, kNoPath);
    for (const Event& event : events_[current]) {
      if (event.moment <= moment) continue;
      const PathId now = event.removes() ? event.other : current;
      found.push_back({event.moment, now != kNoPath ? log_.paths[now] : std::string_view()});
      if (!event.removes()) continue;
      moment = event.moment;
      next = event.other;
      break;
    }
  }
  return found;
}

}  // namespace assay::history
