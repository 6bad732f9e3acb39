#include "store/shared_rows.h"

#include <algorithm>
#include <bit>
#include <map>
#include <stdexcept>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <tsl/robin_map.h>
#include <xxhash.h>

#include "store/bulk_insert.h"
#include "store/schema.h"
#include "support/text.h"

namespace assay::store {
namespace {

struct SharedRun {
  int64_t first_seq;
  int64_t first_id;
  int64_t last_id;
};

/// In the order of their ids.
std::vector<SharedRun> runs_of(const Database& database, const TableSpec& table,
                               RevisionId revision) {
  std::vector<SharedRun> runs;
  for (auto row = database.query("SELECT first_seq, first_id, last_id FROM shared_run"
                                 " WHERE revision_id = ? AND name = ? ORDER BY first_id",
                                 revision, table.name);
       row.step();) {
    runs.push_back({row.integer(0), row.integer(1), row.integer(2)});
  }
  return runs;
}

/// The other shared table that the column refers to, if any.
const TableSpec* shared_target(const TableSpec& table, const TableSpec::Column& column) {
  if (column.references.empty() || column.references == table.name) return nullptr;
  const TableSpec* target = declared_table(column.references);
  if (target == nullptr) throw std::logic_error("there is no table " + column.references);
  return target->is_shared ? target : nullptr;
}

/// `row_id`, `seq` and the stored columns.
Statement select_shared(const Database& database, const TableSpec& table, RevisionId revision) {
  std::string columns;
  for (const TableSpec::Column& column : table.stored) columns += ", s." + column.name;
  return database.query(
      fmt::format("SELECT s.row_id, u.first_seq + s.row_id - u.first_id{} FROM shared_run u"
                  " CROSS JOIN shared_{} s ON s.row_id BETWEEN u.first_id AND u.last_id"
                  " WHERE u.revision_id = ? AND u.name = ? ORDER BY u.first_seq",
                  columns, table.name),
      revision, table.name);
}

using RowDigest = std::pair<uint64_t, uint64_t>;

RowDigest digest_of(const std::vector<Value>& cells) {
  thread_local std::vector<int64_t> numbers;
  thread_local std::string text;
  numbers.clear();
  text.clear();
  for (const Value& cell : cells) {
    numbers.push_back(std::ssize(cell.text) << 2 | static_cast<int64_t>(cell.type));
    numbers.push_back(cell.integer ^ std::bit_cast<int64_t>(cell.real));
    text += cell.text;
  }
  text.append(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(int64_t));
  const XXH128_hash_t digest = XXH3_128bits(text.data(), text.size());
  return {digest.low64, digest.high64};
}

/// A stored revision's rows by their content. Each can be taken once, so that a row id names one
/// `seq` of a revision even where two rows are equal.
class SpareRows {
 public:
  SpareRows(const Database& database, const TableSpec& table, RevisionId revision) {
    std::vector<RowDigest> digests;
    std::vector<Value> cells(table.stored.size());
    for (Statement row = select_shared(database, table, revision); row.step();) {
      for (size_t i = 0; i < cells.size(); ++i) cells[i] = row.value(static_cast<int>(i) + 2);
      digests.push_back(digest_of(cells));
      rows_.push_back({.id = row.integer(0)});
    }
    first_.reserve(rows_.size());
    for (size_t i = rows_.size(); i-- > 1;)
      rows_[i].next_equal = std::exchange(first_[digests[i - 1]], i);
  }

  /// 0 if there is none.
  int64_t take(const std::vector<Value>& cells) {
    if (first_.empty()) return 0;
    const auto found = first_.find(digest_of(cells));
    if (found == first_.end()) return 0;
    return rows_[std::exchange(found.value(), rows_[found->second].next_equal)].id;
  }

 private:
  struct Spare {
    int64_t id = 0;
    size_t next_equal = 0;
  };
  struct Hash {
    size_t operator()(const RowDigest& digest) const { return digest.first; }
  };
  std::vector<Spare> rows_{1};  ///< The first stands for none.
  tsl::robin_map<RowDigest, size_t, Hash> first_;
};

class RowSharer {
 public:
  RowSharer(const Database& database, RevisionId revision)
      : database_(database),
        revision_(revision),
        base_(database.scalar(
            "SELECT old.id FROM revision old, revision new WHERE new.id = ? AND old.id <> new.id"
            " AND EXISTS (SELECT 1 FROM shared_run WHERE revision_id = old.id)"
            " ORDER BY old.subfolder IS NOT new.subfolder, old.score IS NULL,"
            " abs(old.time - new.time) NULLS LAST, old.last_used DESC",
            revision)) {}

  /// The row id of each `seq`. A table is shared after those that it refers to.
  const std::vector<int64_t>& share(const TableSpec& table) {
    const auto [entry, is_new] = ids_.try_emplace(table.name);
    if (is_new) {
      entry->second = share_table(table);
      add_runs(table, *entry->second);
    }
    if (!entry->second) throw std::logic_error("references lead back to the table " + table.name);
    return *entry->second;
  }

 private:
  std::vector<int64_t> share_table(const TableSpec& table) {
    std::vector<const std::vector<int64_t>*> targets;
    for (const TableSpec::Column& column : table.stored) {
      const TableSpec* target = shared_target(table, column);
      targets.push_back(target != nullptr ? &share(*target) : nullptr);
    }
    Statement row = database_.query(
        fmt::format("SELECT seq, {} FROM main.{} WHERE revision_id = ? ORDER BY seq",
                    table.column_list(), table.name),
        revision_);
    if (!row.step()) return {};
    SpareRows spare(database_, table, base_);
    int64_t last_id = database_.scalar("SELECT max(row_id) FROM shared_" + table.name);
    BulkInsert insert(database_, "shared_" + table.name, "row_id, " + table.column_list());
    std::vector<int64_t> ids;
    std::vector<Value> cells(table.stored.size());
    do {
      const int64_t seq = row.integer(0);
      for (size_t i = 0; i < cells.size(); ++i) {
        Value& cell = cells[i] = row.value(static_cast<int>(i) + 1);
        if (cell.type != Value::Type::kInteger) continue;
        if (table.stored[i].references == table.name) cell.integer -= seq;
        if (targets[i] == nullptr) continue;
        // A number that names no row is kept as a real, which restoring leaves alone.
        const bool is_row = cell.integer >= 0 && cell.integer < std::ssize(*targets[i]);
        cell = is_row ? Value((*targets[i])[cell.integer]) : static_cast<double>(cell.integer);
      }
      ids.resize(seq + 1);
      ids.back() = spare.take(cells);
      if (ids.back() != 0) continue;
      insert.add(ids.back() = ++last_id);
      for (const Value& cell : cells) insert.add(cell);
    } while (row.step());
    insert.flush();
    return ids;
  }

  void add_runs(const TableSpec& table, const std::vector<int64_t>& ids) {
    for (size_t first = 0, end = 0; first < ids.size(); first = end) {
      for (end = first + 1; end < ids.size() && ids[first] != 0 && ids[end] == ids[end - 1] + 1;)
        ++end;
      if (ids[first] != 0)
        add_run_.with(revision_, table.name, first, ids[first], ids[end - 1]).step();
    }
  }

  const Database& database_;
  RevisionId revision_;
  RevisionId base_;
  Statement add_run_ = database_.prepare("INSERT INTO shared_run VALUES (?, ?, ?, ?, ?)");
  std::map<std::string_view, std::optional<std::vector<int64_t>>> ids_;
};

int64_t seq_of(const std::vector<SharedRun>& runs, int64_t id) {
  const auto run = std::ranges::lower_bound(runs, id, {}, &SharedRun::last_id);
  if (run == runs.end() || id < run->first_id)
    throw Error("the index is damaged (a row refers to a lost one): move it away and scan again");
  return run->first_seq + id - run->first_id;
}

/// Making the indexes again is faster than deleting from them, and leaves no half-empty pages.
void keep_only(const Database& database, const TableSpec& table, RevisionId revision) {
  std::string drop;
  std::string create;
  for (auto index = database.query("SELECT name, sql FROM sqlite_master"
                                   " WHERE type = 'index' AND tbl_name = ? AND sql NOT NULL",
                                   table.name);
       index.step();) {
    drop += fmt::format("DROP INDEX \"{}\";", replace_all(index.text(0), "\"", "\"\""));
    create += index.text(1) + "\n;";
  }
  database.execute(fmt::format(
      "{0} DELETE FROM {1} WHERE revision_id < {2}; DELETE FROM {1} WHERE revision_id > {2}; {3}",
      drop, table.name, revision, create));
}

}  // namespace

std::string shared_table_sql(const TableSpec& table) {
  std::string columns;
  // A reference is untyped, so that a real stays one.
  for (const TableSpec::Column& column : table.stored)
    columns += fmt::format(", {} {}", column.name, column.references.empty() ? column.type : "");
  return fmt::format("CREATE TABLE IF NOT EXISTS shared_{} (row_id INTEGER PRIMARY KEY{});\n",
                     table.name, columns);
}

void share_rows(const Database& database, RevisionId revision) {
  RowSharer sharer(database, revision);
  for (const TableSpec& table : declared_schema().tables) {
    if (table.is_shared) sharer.share(table);
  }
}

void restore_rows(const Database& database, const TableSpec& table, RevisionId revision,
                  std::string_view schema) {
  database.execute(fmt::format("DELETE FROM {}.{}", schema, table.name));
  Statement row = select_shared(database, table, revision);
  if (!row.step()) return;
  std::vector<std::optional<std::vector<SharedRun>>> targets;
  for (const TableSpec::Column& column : table.stored) {
    const TableSpec* target = shared_target(table, column);
    targets.push_back(target != nullptr ? std::optional(runs_of(database, *target, revision))
                                        : std::nullopt);
  }
  BulkInsert insert(database, fmt::format("{}.{}", schema, table.name),
                    "revision_id, seq, " + table.column_list());
  do {
    insert.add(revision);
    insert.add(row.integer(1));
    for (size_t i = 0; i < table.stored.size(); ++i) {
      Value cell = row.value(static_cast<int>(i) + 2);
      if (cell.type == Value::Type::kInteger) {
        if (table.stored[i].references == table.name) cell.integer += row.integer(1);
        if (targets[i]) cell.integer = seq_of(*targets[i], cell.integer);
      }
      insert.add(cell);
    }
  } while (row.step());
  insert.flush();
}

bool is_only_shown_checked_out(const Database& database) {
  return database.scalar(
             "SELECT count(*) FROM revision WHERE is_checked_out <> (id IN shown_revision)") == 0;
}

void check_out_shown(const Database& database) {
  if (is_only_shown_checked_out(database)) return;
  const RevisionId shown = database.scalar("SELECT id FROM shown_revision");
  const bool is_there =
      database.scalar("SELECT is_checked_out FROM revision WHERE id = ?", shown) != 0;
  for (const TableSpec& table : declared_schema().tables) {
    if (!table.is_shared) continue;
    if (is_there) {
      keep_only(database, table, shown);
    } else {
      restore_rows(database, table, shown, "main");
    }
  }
  database.run("UPDATE revision SET is_checked_out = id = ?", shown);
}

void drop_unshared_rows(const Database& database) {
  for (const TableSpec& table : declared_schema().tables) {
    if (!table.is_shared) continue;
    Statement drop = database.prepare(
        fmt::format("DELETE FROM shared_{} WHERE row_id > ? AND row_id < ?", table.name));
    int64_t kept_up_to = 0;
    for (auto run = database.query("SELECT first_id, last_id FROM shared_run WHERE revision_id IN"
                                   " (SELECT id FROM revision) AND name = ? ORDER BY first_id",
                                   table.name);
         run.step();) {
      if (run.integer(0) > kept_up_to + 1) drop.with(kept_up_to, run.integer(0)).step();
      kept_up_to = std::max(kept_up_to, run.integer(1));
    }
    drop.with(kept_up_to, INT64_MAX).step();
  }
}

}  // namespace assay::store
