#include "store/blame_store.h"

namespace assay::store {

using history::kNoCommit;

BlameStore::BlameStore(const Database& database, const LogStore& commits, std::string variant)
    : database_(database),
      commits_(commits),
      variant_(std::move(variant)),
      insert_version_(database.prepare(
          "INSERT INTO blame_version (log, variant, commit_row, path) VALUES (?, ?, ?, ?)")),
      insert_run_(database.prepare("INSERT INTO blame_run VALUES (?, ?, ?, ?)")),
      insert_sum_(database.prepare("INSERT INTO blame_sum VALUES (?, ?, ?)")),
      select_runs_(database.prepare(
          "SELECT last_line, commit_row FROM blame_run WHERE version = ? ORDER BY last_line")) {
  for (auto row = database.query("SELECT id, commit_row, path FROM blame_version "
                                 "WHERE log = ? AND variant IS ? AND commit_row IS NOT NULL",
                                 commits.id(), variant_);
       row.step();) {
    const history::Origin origin{commits.number_of(row.integer(1)),
                                 static_cast<history::PathId>(row.integer(2))};
    versions_.emplace(origin, row.integer(0));
  }
}

std::optional<int64_t> BlameStore::find(const history::Origin& origin) const {
  const auto found = versions_.find(origin);
  return found == versions_.end() ? std::nullopt : std::optional(found->second);
}

history::Runs BlameStore::read(int64_t version) const {
  const std::scoped_lock lock(select_mutex_);
  history::Runs runs;
  for (Statement& row = select_runs_.with(version); row.step();) {
    runs.push_back({static_cast<uint32_t>(row.integer(0)),
                    row.is_null(1) ? kNoCommit : commits_.number_of(row.integer(1))});
  }
  return runs;
}

int64_t BlameStore::add(const std::optional<history::Origin>& origin, const history::Runs& runs) {
  if (const auto known = origin ? find(*origin) : std::nullopt) return *known;
  insert_version_
      .with(commits_.id(), variant_, origin ? Value(commits_.row_of(origin->commit)) : Value(),
            origin ? Value(origin->path) : Value())
      .step();
  const int64_t version = database_.last_row_id();
  if (origin) versions_.emplace(*origin, version);
  uint32_t previous = 0;
  std::map<int64_t, uint32_t> sums;
  for (const history::Run& run : runs) {
    const int64_t row = run.commit == kNoCommit ? 0 : commits_.row_of(run.commit);
    insert_run_.with(version, run.last_line, previous + 1, row != 0 ? Value(row) : Value()).step();
    sums[row] += run.last_line - previous;
    previous = run.last_line;
  }
  for (const auto& [row, lines] : sums) insert_sum_.with(version, row, lines).step();
  return version;
}

}  // namespace assay::store
