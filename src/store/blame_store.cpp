#include "store/blame_store.h"

namespace assay::store {
namespace {

using history::kNoCommit;

void write_versions(const Database& database, const LogStore& commits, const std::string& variant,
                    const std::vector<history::BlameCache::Version>& versions) {
  BulkInsert insert_version(database, "blame_version", "id, log, variant, commit_row, path");
  BulkInsert insert_run(database, "blame_run", "version, last_line, first_line, commit_row");
  BulkInsert insert_sum(database, "blame_sum", "version, commit_row, lines");
  for (const auto& [id, origin, runs] : versions) {
    insert_version.add(id, commits.id(), variant,
                       origin ? Value(commits.row_of(origin->commit)) : Value(),
                       origin ? Value(origin->path) : Value());
    uint32_t previous = 0;
    std::map<int64_t, uint32_t> sums;
    for (const history::Run& run : runs) {
      const int64_t row = run.commit == kNoCommit ? 0 : commits.row_of(run.commit);
      insert_run.add(id, run.last_line, previous + 1, row != 0 ? Value(row) : Value());
      sums[row] += run.last_line - previous;
      previous = run.last_line;
    }
    for (const auto& [row, lines] : sums) insert_sum.add(id, row, lines);
  }
  for (BulkInsert* insert : {&insert_version, &insert_run, &insert_sum}) insert->flush();
}

}  // namespace

BlameStore::BlameStore(const Database& database, WriteQueue& writes, const LogStore& commits,
                       std::string variant)
    : database_(database), writes_(writes), commits_(commits), variant_(std::move(variant)) {
  const auto connection = writes.borrow();
  next_version_ = next_id(database, "blame_version");
  for (auto row = database.query("SELECT id, commit_row, path FROM blame_version "
                                 "WHERE log = ? AND variant IS ? AND commit_row IS NOT NULL",
                                 commits.id(), variant_);
       row.step();) {
    const history::Origin origin{commits.number_of(row.integer(1)),
                                 static_cast<history::PathId>(row.integer(2))};
    versions_.emplace(origin, row.integer(0));
  }
  select_runs_ = database.prepare(
      "SELECT last_line, commit_row FROM blame_run WHERE version = ? ORDER BY last_line");
}

BlameStore::~BlameStore() {
  const auto connection = writes_.borrow();
  select_runs_.reset();
}

std::optional<int64_t> BlameStore::find(const history::Origin& origin) const {
  const auto found = versions_.find(origin);
  return found == versions_.end() ? std::nullopt : std::optional(found->second);
}

history::Runs BlameStore::read(int64_t version) const {
  const auto connection = writes_.borrow();
  history::Runs runs;
  for (Statement& row = select_runs_.value().with(version); row.step();) {
    runs.push_back({static_cast<uint32_t>(row.integer(0)),
                    row.is_null(1) ? kNoCommit : commits_.number_of(row.integer(1))});
  }
  return runs;
}

void BlameStore::add(std::vector<Version> versions) {
  writes_.add(
      [&database = database_, &commits = commits_, variant = variant_,
       versions = std::move(versions)] { write_versions(database, commits, variant, versions); });
}

}  // namespace assay::store
