#include "history/recorded_history.h"

#include <algorithm>

#include <fmt/format.h>

namespace assay::history {
namespace {

/// With more lines than this of unknown origin, owners and ages would mislead.
constexpr double kMostUnknownShare = 0.2;

HistoryCoverage coverage_of(const Log& log, const std::vector<CommitNumber>& ancestry,
                            const TreeBlame& blame) {
  const auto any_commit = [&](bool Commit::* flag) {
    return std::ranges::any_of(ancestry, [&](auto number) { return log.commits[number].*flag; });
  };
  const bool is_shallow = any_commit(&Commit::lacks_parents);
  if (!is_shallow && !any_commit(&Commit::is_opaque) && blame.unknown_lines == 0) return {};
  const std::string cause =
      is_shallow
          ? fmt::format("This is a shallow clone with {} commit{} of this revision's history",
                        ancestry.size(), ancestry.size() == 1 ? "" : "s")
          : "This clone lacks some objects of the history";
  return {.is_usable = static_cast<double>(blame.unknown_lines) <=
                       kMostUnknownShare * static_cast<double>(blame.lines),
          .gap = fmt::format("{}, so {} of {} lines have no known commit.{}", cause,
                             blame.unknown_lines, blame.lines,
                             is_shallow ? " `git fetch --unshallow` gets the rest." : "")};
}

}  // namespace

RecordedHistory describe_revision(const HistoryInput& input, std::vector<CommitNumber> ancestry,
                                  Rows& rows) {
  TreeBlame blame = blame_tree(input);
  const Log& log = input.log;
  const Tree& tree = input.context.tree;
  const People people(log, ancestry, input.read(".mailmap").value_or(""));
  const std::vector<Work> works = follow_files(log, ancestry, tree);
  const RevisionHistory revision{tree, log, ancestry, people, works, blame.files};
  people.tabulate(rows);
  tabulate_files(revision, rows);
  tabulate_recent_commits(revision, rows);
  tabulate_co_changes(revision, rows);
  HistoryCoverage coverage = coverage_of(log, ancestry, blame);
  return {{}, std::move(ancestry), std::move(blame.files), std::move(coverage)};
}

}  // namespace assay::history
