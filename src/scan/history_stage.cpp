#include "scan/history_stage.h"

#include <algorithm>

#include <fmt/core.h>

#include "history/walk.h"
#include "scan/tree_blame.h"
#include "store/log_store.h"
#include "tables/history.h"

namespace assay::scan {
namespace {

/// With more lines than this of unknown origin, owners and ages would mislead.
constexpr double kMostUnknownShare = 0.2;

HistoryCoverage coverage_of(const history::Log& log,
                            const std::vector<history::CommitNumber>& ancestry,
                            const TreeBlame& blame) {
  const auto any_commit = [&](bool history::Commit::* flag) {
    return std::ranges::any_of(ancestry, [&](auto number) { return log.commits[number].*flag; });
  };
  const bool is_shallow = any_commit(&history::Commit::lacks_parents);
  if (!is_shallow && !any_commit(&history::Commit::is_opaque) && blame.unknown_lines == 0)
    return {};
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

RecordedHistory record_history(const git::Repository& repository, const store::Database& database,
                               const std::string& commit, const resolve::Context& context,
                               history::DiffCache* diffs, Rows& rows) {
  // Loaded for each revision, since another process may have written between two transactions.
  store::LogStore commits(database, repository.completeness());
  history::Log& log = commits.log();
  const auto id = git::ObjectId::from_hex(commit);
  commits.save(history::extend_log(repository, id, context.workers, context.progress, log));
  const history::CommitNumber tip = log.numbers.at(id);
  std::vector<history::CommitNumber> ancestry = log.ancestry(tip);
  commits.save_ancestry(ancestry);
  rows.add(table::RevisionHistory{.tip = commits.row_of(tip)});

  TreeBlame blame = blame_tree(repository, database, commits, tip, context, diffs);

  const Tree& tree = context.tree;
  const history::People people(log, ancestry, tree.read(".mailmap").value_or(""));
  const std::vector<history::Work> works = history::follow_files(log, ancestry, tree);
  const history::RevisionHistory revision{tree, log, ancestry, people, works, blame.files};
  people.tabulate(rows);
  history::tabulate_files(revision, rows);
  history::tabulate_recent_commits(revision, rows);
  history::tabulate_co_changes(revision, rows);
  HistoryCoverage coverage = coverage_of(log, ancestry, blame);
  return {std::move(log), std::move(ancestry), std::move(blame.files), std::move(coverage)};
}

}  // namespace assay::scan
