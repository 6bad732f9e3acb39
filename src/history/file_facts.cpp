#include <algorithm>
#include <map>

#include "history/revision_facts.h"
#include "tables/history.h"

namespace assay::history {
namespace {

struct Churn {
  int commits = 0;
  int recent_commits = 0;
  int recent_fixes = 0;
  std::vector<uint32_t> recent_authors;
  std::optional<int64_t> first_time;
  std::optional<int64_t> last_time;
};

struct LineSums {
  int known = 0;
  int fix = 0;
  int feature = 0;
  std::optional<int64_t> median_time;
  size_t authors = 0;
  std::optional<uint32_t> owner;
  int owner_lines = 0;
};

bool is_repair(const Commit& commit) {
  return commit.intent == Intent::kFix || commit.intent == Intent::kRevert;
}

std::vector<Churn> count_churn(const RevisionHistory& history) {
  std::vector<Churn> churn(history.tree.files.size());
  for (const Work& work : history.works) {
    const Commit& commit = history.log.commits[work.commit];
    for (const FileId file : work.files) {
      Churn& sums = churn[file];
      ++sums.commits;
      sums.first_time = std::min(sums.first_time.value_or(commit.time), commit.time);
      sums.last_time = std::max(sums.last_time.value_or(commit.time), commit.time);
      if (!work.is_recent || is_bulk(commit)) continue;
      ++sums.recent_commits;
      sums.recent_fixes += is_repair(commit) ? 1 : 0;
      const uint32_t author = history.people.author_of(commit);
      if (std::ranges::count(sums.recent_authors, author) == 0)
        sums.recent_authors.push_back(author);
    }
  }
  return churn;
}

LineSums sum_lines(const RevisionHistory& history, const Runs& runs) {
  LineSums sums;
  std::map<int64_t, int> by_time;
  std::map<uint32_t, int> by_author;
  uint32_t previous = 0;
  for (const Run& run : runs) {
    const auto lines = static_cast<int>(run.last_line - previous);
    previous = run.last_line;
    if (run.commit == kNoCommit) continue;
    const Commit& commit = history.log.commits[run.commit];
    sums.known += lines;
    by_time[commit.time] += lines;
    if (is_bulk(commit)) continue;
    sums.fix += commit.intent == Intent::kFix ? lines : 0;
    sums.feature += commit.intent == Intent::kFeature ? lines : 0;
    const uint32_t author = history.people.author_of(commit);
    const bool is_rearranged =
        commit.intent == Intent::kRefactor || commit.intent == Intent::kStyle;
    if (!is_rearranged && !history.people.is_bot(author)) by_author[author] += lines;
  }
  int older_lines = 0;
  for (const auto& [time, lines] : by_time) {
    if (2 * older_lines < sums.known) sums.median_time = time;
    older_lines += lines;
  }
  sums.authors = by_author.size();
  for (const auto& [author, lines] : by_author) {
    if (sums.owner && std::tie(lines, history.people.name(author)) <
                          std::tie(sums.owner_lines, history.people.name(*sums.owner))) {
      continue;
    }
    sums.owner = author;
    sums.owner_lines = lines;
  }
  return sums;
}

}  // namespace

void tabulate_files(const RevisionHistory& history, Rows& rows) {
  const std::vector<Churn> all_churn = count_churn(history);
  for (FileId file = 0; file < all_churn.size(); ++file) {
    const Churn& churn = all_churn[file];
    const FileBlame& blame = history.blame[file];
    const LineSums lines = sum_lines(history, blame.runs);
    const auto if_blamed = [&](auto count) { return blame.version ? Value(count) : Value(); };
    rows.add(table::FileHistory{
        .version = blame.version,
        .commits = churn.commits,
        .recent_commits = churn.recent_commits,
        .recent_fixes = churn.recent_fixes,
        .recent_authors = churn.recent_authors.size(),
        .first_time = churn.first_time,
        .last_time = churn.last_time,
        .known_lines = if_blamed(lines.known),
        .median_time = lines.median_time,
        .fix_lines = if_blamed(lines.fix),
        .feature_lines = if_blamed(lines.feature),
        .authors = if_blamed(lines.authors),
        .owner = lines.owner ? Value(history.people.name(*lines.owner)) : Value(),
        .owner_lines = if_blamed(lines.owner_lines),
        .owner_time = lines.owner ? Value(history.people.last_time(*lines.owner)) : Value()});
  }
}

}  // namespace assay::history
