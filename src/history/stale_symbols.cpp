#include "history/stale_symbols.h"

#include <algorithm>
#include <limits>
#include <map>

#include "assay/error.h"
#include "resolve/names/name_resolver.h"
#include "support/path.h"
#include "support/text.h"

namespace assay::history {
namespace {

constexpr Moment kNow = std::numeric_limits<Moment>::max();
constexpr size_t kSamplesOfAFile = 6;
constexpr size_t kMaxFilesOfACommit = 12;
constexpr size_t kMaxSnapshots = 12;
constexpr size_t kHeadersOfASnapshot = 200;

std::string squeezed(std::string_view name) { return replace_all(to_lower(name), "_", ""); }
std::string_view name_of(const DatedName& symbol) {
  return last_name_part(symbol.name->mention->text);
}
bool is_in_comment(const DatedName& symbol) {
  return symbol.name->mention->place == Mention::Place::kComment;
}

/// Chooses the old versions to search, in rounds from the likeliest to the widest.
class Rounds {
 public:
  Rounds(const git::Repository& repository, const Tree& tree, const PathHistory& history,
         NameSearch& search)
      : repository_(repository), tree_(tree), history_(history), search_(search) {
    for (const std::string_view path : history.gone_files()) {
      if (is_header(path)) gone_headers_.emplace(squeezed(stem(path)), path);
    }
  }

  /// The name's likely homes, as they were when the line was written.
  void search_homes_then(const DatedName& symbol) {
    for (const std::vector<Version>& versions : homes(symbol)) {
      const auto later = std::ranges::upper_bound(versions, symbol.written, {}, &Version::moment);
      if (later != versions.begin()) offer(symbol, *std::prev(later));
    }
  }

  /// The code that was committed with the line.
  void search_same_commit(const DatedName& symbol) {
    std::vector<std::string_view> paths = history_.changed_by(symbol.written);
    std::erase_if(paths, [](std::string_view path) { return !is_c_family(language_of(path)); });
    if (paths.size() > kMaxFilesOfACommit) std::erase_if(paths, std::not_fn(is_header));
    if (paths.size() > kMaxFilesOfACommit) return;
    for (const std::string_view path : paths) offer(symbol, {symbol.written, path});
  }

  /// The homes throughout their lives: a line can be stale on the day that it is written.
  void search_homes_always(const DatedName& symbol) {
    for (const std::vector<Version>& versions : homes(symbol)) {
      const size_t step = versions.size() / kSamplesOfAFile + 1;
      for (size_t at = 0; at < versions.size(); at += step) offer(symbol, versions[at]);
    }
  }

  /// The headers of that day that have changed since: public ones and those near the document.
  void search_snapshot(const DatedName& symbol) {
    if (is_in_comment(symbol) || snapshots_.size() == kMaxSnapshots ||
        std::ranges::count(snapshots_, symbol.written) > 0) {
      return;
    }
    snapshots_.push_back(symbol.written);
    const std::string& document = tree_.files[symbol.name->file].path;
    const auto distance = [&](const git::Entry& entry) {
      const auto shared = std::ranges::mismatch(entry.path, document).in1 - entry.path.begin();
      const std::string rooted = "/" + entry.path;
      const bool is_public = contains(rooted, "/include/") || contains(rooted, "/api/");
      return std::tuple(-std::count(entry.path.begin(), entry.path.begin() + shared, '/'),
                        !is_public, std::ranges::count(entry.path, '/'));
    };
    std::multimap<decltype(distance({})), git::Entry> ranked;
    for (const git::Entry& entry : entries_at(symbol.written)) {
      const std::optional<FileId> now = tree_.find(entry.path);
      if (is_header(entry.path) && (!now || tree_.files[*now].blob != entry.id)) {
        ranked.emplace(distance(entry), entry);
      }
    }
    size_t searched = 0;
    for (const auto& [rank, entry] : ranked) {
      if (searched++ == kHeadersOfASnapshot) break;
      search_.search({symbol.written, entry.path}, entry.id);
    }
  }

 private:
  void offer(const DatedName& symbol, const Version& version) {
    if (search_.is_open(name_of(symbol))) search_.search(version);
  }

  std::vector<git::Entry> entries_at(Moment moment) const {
    try {
      return repository_.open_commit(history_.commit(moment))->entries();
    } catch (const Error&) {
      return {};  // A partial clone lacks old trees.
    }
  }

  std::vector<std::vector<Version>> homes(const DatedName& symbol) const {
    std::vector<std::vector<Version>> files;
    const auto add = [&](std::string_view path) { files.push_back(history_.versions(path, kNow)); };
    if (is_in_comment(symbol)) {
      const std::string& path = tree_.files[symbol.name->file].path;
      add(path);
      const std::string base = path.substr(0, path.size() - extension(path).size());
      for (const char* ending : {".h", ".hpp"}) add(base + ending);
    } else if (is_macro_case(name_of(symbol))) {
      add("CMakeLists.txt");
    }
    for (const std::string_view part : split(symbol.name->mention->text, ':')) {
      const auto gone = gone_headers_.find(squeezed(part));
      if (gone != gone_headers_.end()) add(gone->second);
    }
    for (const FileId home : symbol.name->homes) add(tree_.files[home].path);
    return files;
  }

  const git::Repository& repository_;
  const Tree& tree_;
  const PathHistory& history_;
  NameSearch& search_;
  StringMap<std::string_view>
      gone_headers_;  ///< By their stem, as a class of that name is squeezed.
  std::vector<Moment> snapshots_;
};

}  // namespace

std::vector<std::optional<NameRemoval>> find_removed_symbols(
    const git::Repository& repository, const Tree& tree, const PathHistory& history,
    const std::vector<DatedName>& symbols) {
  NameSearch search(repository, history);
  for (const DatedName& symbol : symbols) search.want(name_of(symbol));

  // If the search runs out, documents matter more than comments.
  std::vector<DatedName> ordered = symbols;
  std::ranges::sort(ordered, {}, [](const DatedName& symbol) {
    return std::pair(is_in_comment(symbol), symbol.name->reference);
  });
  Rounds rounds(repository, tree, history, search);
  for (const auto round : {&Rounds::search_homes_then, &Rounds::search_same_commit,
                           &Rounds::search_homes_always, &Rounds::search_snapshot}) {
    for (const DatedName& symbol : ordered) {
      if (search.is_open(name_of(symbol))) (rounds.*round)(symbol);
    }
  }

  std::vector<std::optional<NameRemoval>> removals;
  removals.reserve(symbols.size());
  for (const DatedName& symbol : symbols) removals.push_back(search.removal_of(name_of(symbol)));
  return removals;
}

}  // namespace assay::history
