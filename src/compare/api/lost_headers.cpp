#include "compare/api/lost_headers.h"

#include <algorithm>

#include "support/path.h"

namespace assay::compare {

bool is_chosen_by_both(const std::string& path, const Surface& own, const Surface& other) {
  if (own.origin() == other.origin() || other.headers().contains(path)) return true;
  return !other.has_file(path) && !other.has_only_private_headers(parent_folder(path));
}

void LostHeaders::note_removal(const std::string& path, size_t position) {
  fates_[path].removed.push_back(position);
}

void LostHeaders::note_move(const std::string& path, size_t position) {
  fates_[path].moved.push_back(position);
}

void LostHeaders::speak_for(const Fates& fates, ApiChange& header,
                            std::vector<ApiChange>& changes) const {
  std::map<std::string, size_t> destinations;
  header.was_deprecated = true;
  const auto follow = [&](size_t position) {
    header.was_deprecated &= changes[position].was_deprecated;
    changes[position].follows_owner = true;
  };
  for (const size_t position : fates.moved) {
    ++destinations[changes[position].path];
    follow(position);
  }
  // Whoever corrects the include still has to hear of what did not move.
  if (fates.moved.size() < fates.removed.size()) {
    std::ranges::for_each(fates.removed, follow);
    return;
  }
  const auto chief =
      std::ranges::max_element(destinations, {}, [](auto& one) { return one.second; });
  const auto spelling = head_.headers().find(chief->first);
  if (spelling == head_.headers().end()) return;
  header.after = "#include <" + spelling->second + ">";
  if (destinations.size() > 1) header.reason = "some of its declarations are in other headers";
}

void LostHeaders::add_to(std::vector<ApiChange>& changes) const {
  for (const auto& [path, spelling] : base_.headers()) {
    if (!head_.successor(path, spelling).empty() || !is_chosen_by_both(path, base_, head_))
      continue;
    const auto fates = fates_.find(path);
    if (fates == fates_.end() && head_.has_file(path)) continue;
    ApiChange header{.change = "removed",
                     .kind = "header",
                     .qualified_name = spelling,
                     .before = "#include <" + spelling + ">",
                     .reason = head_.has_file(path) ? "it is no longer public" : "",
                     .path = path,
                     .line = 1,
                     .is_breaking = true};
    if (fates != fates_.end()) speak_for(fates->second, header, changes);
    changes.push_back(std::move(header));
  }
}

}  // namespace assay::compare
