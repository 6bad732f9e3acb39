#include "history/log.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace assay::history {

uint32_t Interner::intern(std::string_view text) {
  if (const std::optional<uint32_t> known = find(text)) return *known;
  const uint32_t id = size();
  ids_.emplace(texts_.emplace_back(text), id);
  return id;
}

std::optional<uint32_t> Interner::find(std::string_view text) const {
  const auto found = ids_.find(text);
  return found == ids_.end() ? std::nullopt : std::optional(found->second);
}

std::string_view name_of(ChangeKind kind) {
  constexpr std::array kNames = {"added", "modified", "deleted", "renamed"};
  return kNames.at(static_cast<size_t>(kind));
}

CommitNumber Log::add(Commit commit) {
  const auto number = static_cast<CommitNumber>(commits.size());
  numbers.emplace(commit.id, number);
  commits.push_back(std::move(commit));
  return number;
}

std::vector<CommitNumber> Log::ancestry(CommitNumber tip) const {
  std::vector<bool> is_reached(tip + 1);
  is_reached[tip] = true;
  std::vector<CommitNumber> result;
  for (CommitNumber number = tip + 1; number-- > 0;) {
    if (!is_reached[number]) continue;
    result.push_back(number);
    for (const CommitNumber parent : commits[number].parents) is_reached[parent] = true;
  }
  // Clocks disagree, so a commit counts as no older than its parents.
  std::vector<std::pair<int64_t, uint32_t>> rank(tip + 1);
  std::ranges::reverse(result);
  for (const CommitNumber number : result) {
    rank[number] = {commits[number].commit_time, 0};
    for (const CommitNumber parent : commits[number].parents) {
      rank[number] = std::max(rank[number], {rank[parent].first, rank[parent].second + 1});
    }
  }
  std::sort(result.begin(), result.end(), [&](CommitNumber a, CommitNumber b) {
    return std::tie(rank[a], commits[a].id) > std::tie(rank[b], commits[b].id);
  });
  return result;
}

}  // namespace assay::history
