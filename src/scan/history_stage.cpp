#include "scan/history_stage.h"

#include "history/walk.h"
#include "store/blame_store.h"
#include "store/log_store.h"
#include "tables/history.h"

namespace assay::scan {

history::RecordedHistory record_history(const git::Repository& repository,
                                        const store::Database& database, store::WriteQueue& writes,
                                        const std::string& commit, const resolve::Context& context,
                                        const FileReader& read, history::DiffCache* diffs,
                                        Rows& rows) {
  // Loaded for each revision, since another process may have written between two transactions.
  store::LogStore commits(database, writes, repository.completeness());
  history::Log& log = commits.log();
  const auto id = git::ObjectId::from_hex(commit);
  auto added = history::extend_log(repository, id, context.workers, context.progress, log);
  const history::CommitNumber tip = log.numbers.at(id);
  const std::vector<history::CommitNumber> ancestry = log.ancestry(tip);
  const auto open_cache = [&](std::string variant) {
    auto cache = std::make_unique<store::BlameStore>(database, writes, commits, std::move(variant));
    // Only now, since opening the cache would have waited for this long write.
    commits.save(std::move(added), ancestry);
    return cache;
  };
  history::RecordedHistory recorded = history::describe_revision(
      {repository, log, tip, context, read, open_cache, diffs}, ancestry, rows);
  rows.add(table::RevisionHistory{.tip = commits.row_of(tip)});
  recorded.log = commits.take_log();
  return recorded;
}

}  // namespace assay::scan
