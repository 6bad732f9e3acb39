#include "history/name_search.h"

#include <algorithm>

#include "git/past_files.h"
#include "history/past_names.h"
#include "model/language.h"
#include "support/text.h"

namespace assay::history {
namespace {

constexpr int kMaxParsesOfAName = 3;
/// A declaration is followed to another file this often, if the commit changed few headers.
constexpr int kMaxMoves = 4;
constexpr ptrdiff_t kMaxHeadersOfAMove = 30;

bool declares(const std::vector<Declaration>& declarations, std::string_view name) {
  return std::ranges::count(declarations, name, &Declaration::name) > 0;
}

}  // namespace

bool NameSearch::is_open(std::string_view name) const {
  const Wanted& wanted = wanted_.find(name)->second;
  return !wanted.seen_at && wanted.parses < kMaxParsesOfAName && versions_ < kMaxVersions &&
         bytes_ < kMaxBytes;
}

std::string NameSearch::text_of(const Version& version) const {
  if (version.path.empty()) return {};
  const std::string blob =
      git::blob_at(repository_, history_.commit(version.moment), std::string(version.path));
  return blob.empty() ? "" : git::blob_text(repository_, blob);
}

void NameSearch::search(const Version& version) {
  if (version.path.empty()) return;
  search(version,
         git::blob_at(repository_, history_.commit(version.moment), std::string(version.path)));
}

void NameSearch::search(const Version& version, const std::string& blob) {
  if (blob.empty() || !searched_blobs_.insert(blob).second) return;
  const std::string text = git::blob_text(repository_, blob);
  std::vector<std::string_view> used;
  for_each_code_word(text, [&](std::string_view word) {
    if (wanted_.contains(word) && is_open(word)) used.push_back(word);
  });
  ++versions_;
  bytes_ += text.size();
  if (used.empty()) return;
  std::ranges::sort(used);
  used.erase(std::ranges::unique(used).begin(), used.end());
  const std::vector<Declaration> declarations = declarations_in(version.path, text);
  for (const std::string_view name : used) {
    Wanted& wanted = wanted_.find(name)->second;
    ++wanted.parses;
    if (!declares(declarations, name)) continue;
    wanted.seen_at = version.moment;
    wanted.seen_in = version.path;
  }
}

const std::optional<NameRemoval>& NameSearch::removal_of(std::string_view name) {
  Wanted& wanted = wanted_.find(name)->second;
  if (wanted.seen_at && !wanted.is_traced) {
    wanted.removal = trace(name, {*wanted.seen_at, wanted.seen_in}, 0);
    wanted.is_traced = true;
  }
  return wanted.removal;
}

std::optional<NameRemoval> NameSearch::trace(std::string_view name, const Version& seen,
                                             int moves) const {
  const std::vector<Version> versions = history_.versions(seen.path, seen.moment);
  const auto later = std::ranges::upper_bound(versions, seen.moment, {}, &Version::moment);
  const auto removal = std::partition_point(later, versions.end(), [&](const Version& version) {
    return uses_name(text_of(version), name);
  });
  if (removal == versions.end()) return std::nullopt;
  const Version& last = removal == later ? seen : *std::prev(removal);

  const std::vector<std::string_view> changed = history_.changed_by(removal->moment);
  if (moves < kMaxMoves && std::ranges::count_if(changed, is_header) <= kMaxHeadersOfAMove) {
    for (const std::string_view path : changed) {
      const std::string text = is_header(path) ? text_of({removal->moment, path}) : "";
      if (!uses_name(text, name) || !declares(declarations_in(path, text), name)) continue;
      if (auto moved = trace(name, {removal->moment, path}, moves + 1)) return moved;
    }
  }

  NameRemoval result{removal->moment, std::string(last.path), {}};
  if (removal->path.empty()) return result;
  std::string new_name = new_name_of(name, declarations_in(last.path, text_of(last)),
                                     declarations_in(removal->path, text_of(*removal)));
  if (!new_name.empty() && uses_name(text_of(versions.back()), new_name)) {
    result.new_name = std::move(new_name);
  }
  return result;
}

}  // namespace assay::history
