#include "history/path_history.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "support/path.h"

namespace assay::history {

Moment PathHistory::add_commit(std::string id) {
  const auto moment = static_cast<Moment>(commits_.size());
  moments_.emplace(id, moment);
  commits_.push_back({std::move(id), {}});
  return moment;
}

void PathHistory::add_change(Moment moment, std::string_view path, std::string_view old_path,
                             bool is_deletion) {
  const auto entry_of = [&](std::string_view key) -> auto& {
    const auto found = events_.find(key);
    return found != events_.end() ? *found : *events_.try_emplace(std::string(key)).first;
  };
  auto& [key, events] = entry_of(path);
  if (!is_deletion) commits_[moment].paths.push_back(key);
  if (old_path.empty() || old_path == path) {
    events.push_back({moment, is_deletion ? Event::Kind::kDeleted : Event::Kind::kWritten, {}});
    return;
  }
  auto& [old_key, old_events] = entry_of(old_path);
  events.push_back({moment, Event::Kind::kRenamedFrom, old_key});
  old_events.push_back({moment, Event::Kind::kRenamedTo, key});
}

void PathHistory::finish() {
  for (auto& [path, events] : events_) {
    std::ranges::sort(events, {},
                      [](const Event& event) { return std::pair(event.moment, !event.removes()); });
    if (std::ranges::any_of(events, &Event::removes) && !exists_(path)) gone_.push_back(path);
  }
  std::ranges::sort(gone_);
  for (const std::string_view path : gone_) gone_by_name_.emplace(file_name(path), path);
  for (Commit& commit : commits_) std::ranges::sort(commit.paths);
}

std::optional<Moment> PathHistory::moment_of(std::string_view commit) const {
  const auto found = moments_.find(commit);
  return found == moments_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string_view> PathHistory::gone_ending_with(std::string_view tail) const {
  std::vector<std::string_view> paths;
  for (auto [entry, end] = gone_by_name_.equal_range(file_name(tail)); entry != end; ++entry) {
    const std::string_view path = entry->second;
    if (path == tail || (path.ends_with(tail) && path[path.size() - tail.size() - 1] == '/')) {
      paths.push_back(path);
    }
  }
  return paths;
}

std::optional<Fate> PathHistory::fate_of(std::string_view path) const {
  if (!std::ranges::binary_search(gone_, path)) return fate_of_folder(path);
  const std::vector<Event>& events = events_.find(path)->second;
  const Event& removal =
      *std::find_if(events.rbegin(), events.rend(), std::mem_fn(&Event::removes));
  Fate fate{std::string(path), events.front().moment, removal.moment, {}};
  if (removal.kind == Event::Kind::kRenamedTo) {
    const std::string_view last = versions(removal.other, removal.moment).back().path;
    if (!last.empty() && exists_(last)) fate.new_path = last;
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
  const auto start = events_.find(path);
  if (start == events_.end()) return found;

  // Each rename moves strictly away from `moment`, so both walks end.
  int64_t limit = moment;
  for (auto entry = start; entry != events_.end();) {
    const auto& [name, events] = *std::exchange(entry, events_.end());
    for (const Event& event : std::views::reverse(events)) {
      if (event.moment > limit || event.removes()) continue;
      found.push_back({event.moment, name});
      if (event.kind != Event::Kind::kRenamedFrom) continue;
      limit = int64_t{event.moment} - 1;
      entry = events_.find(event.other);
      break;
    }
  }
  std::ranges::reverse(found);

  for (auto entry = start; entry != events_.end();) {
    const auto& [name, events] = *std::exchange(entry, events_.end());
    for (const Event& event : events) {
      if (event.moment <= moment) continue;
      found.push_back({event.moment, event.removes() ? event.other : std::string_view(name)});
      if (!event.removes()) continue;
      moment = event.moment;
      entry = events_.find(event.other);
      break;
    }
  }
  return found;
}

}  // namespace assay::history
