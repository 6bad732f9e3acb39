#include "store/shared_rows.h"

#include <algorithm>
#include <bit>
#include <deque>
#include <stdexcept>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <tsl/robin_map.h>

#include "store/bulk_insert.h"
#include "store/schema.h"
#include "support/text.h"

namespace assay::store {
namespace {

constexpr size_t kMostHeldTexts = 4096;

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

/// `columns` are of the shared table `s` and its runs `u`.
Statement select_shared(const Database& database, const TableSpec& table, RevisionId revision,
                        std::string_view columns) {
  return database.query(
      fmt::format("SELECT {} FROM shared_run u"
                  " CROSS JOIN shared_{} s ON s.row_id BETWEEN u.first_id AND u.last_id"
                  " WHERE u.revision_id = ? AND u.name = ? ORDER BY u.first_seq",
                  columns, table.name),
      revision, table.name);
}

/// Two of 200,000 rows have the same once in a billion tables.
int64_t digest_of(const std::vector<Value>& cells) {
  thread_local std::vector<uint64_t> kept;
  kept.resize(2 * cells.size());
  const std::span words(kept);
  for (size_t at = 0; const Value& cell : cells) {
    words[at++] = static_cast<uint64_t>(cell.type);
    words[at++] = cell.type == Value::Type::kText
                      ? hash64(cell.text)
                      : cell.integer ^ std::bit_cast<uint64_t>(cell.real);
  }
  return static_cast<int64_t>(
      hash64({reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint64_t)}));
}

/// A stored revision's rows by their digests. Each can be taken once, so that a row id names one
/// `seq` of a revision even where two rows are equal.
class SpareRows {
 public:
  SpareRows(const Database& database, const TableSpec& table, RevisionId revision,
            std::vector<int64_t> taken) {
    std::ranges::sort(taken);
    std::vector<int64_t> digests;
    for (Statement row = select_shared(database, table, revision, "s.row_id, s.row_digest");
         row.step();) {
      const int64_t id = row.integer(0);
      if (std::ranges::binary_search(taken, id)) continue;
      rows_.push_back({.id = id});
      digests.push_back(row.integer(1));
    }
    first_.reserve(rows_.size());
    for (size_t i = rows_.size(); i-- > 1;)
      rows_[i].next_equal = std::exchange(first_[digests[i - 1]], i);
  }

  /// 0 if there is none.
  int64_t take(int64_t digest) {
    const auto found = first_.find(digest);
    if (found == first_.end()) return 0;
    return rows_[std::exchange(found.value(), rows_[found->second].next_equal)].id;
  }

 private:
  struct Spare {
    int64_t id = 0;
    size_t next_equal = 0;
  };
  std::vector<Spare> rows_{1};  ///< The first stands for none.
  tsl::robin_map<int64_t, size_t> first_;
};

int64_t seq_of(const std::vector<SharedRun>& runs, int64_t id) {
  const auto run = std::ranges::lower_bound(runs, id, {}, &SharedRun::last_id);
  if (run == runs.end() || id < run->first_id)
    throw Error("the index is damaged (a row refers to a lost one): move it away and scan again");
  return run->first_seq + id - run->first_id;
}

}  // namespace

std::string shared_table_sql(const TableSpec& table) {
  std::string columns;
  // A reference is untyped, so that a real stays one.
  for (const TableSpec::Column& column : table.stored)
    columns += fmt::format(", {} {}", column.name, column.references.empty() ? column.type : "");
  return fmt::format(
      "CREATE TABLE IF NOT EXISTS shared_{} (row_id INTEGER PRIMARY KEY, row_digest INTEGER{});\n",
      table.name, columns);
}

std::string shared_tables_like(const Database& index, std::string_view kind) {
  std::string script;
  for (auto row =
           index.query("SELECT tbl_name, type, sql FROM main.sqlite_master"
                       " WHERE type IN ('table', 'index') AND sql NOT NULL ORDER BY type DESC");
       row.step();) {
    const TableSpec* table = declared_table(row.text(0));
    if (table == nullptr || !table->is_shared) continue;
    // An index goes where its table is.
    script += fmt::format("CREATE {}{}\n;", row.text(1) == "table" ? kind : "",
                          row.text(2).substr(std::string_view("CREATE").size()));
  }
  return script;
}

RowSharer::RowSharer(const Database& database, RevisionId revision)
    : database_(database),
      revision_(revision),
      base_(database.scalar(
          "SELECT old.id FROM revision old, revision new WHERE new.id = ? AND old.id <> new.id"
          " AND old.is_complete AND EXISTS (SELECT 1 FROM shared_run WHERE revision_id = old.id)"
          " ORDER BY old.subfolder IS NOT new.subfolder, old.score IS NULL,"
          " abs(old.time - new.time) NULLS LAST, old.last_used DESC",
          revision)) {}

void RowSharer::add(const TableSpec& table, const Rows::Batch& rows) {
  std::vector<int64_t>& ids = ids_[table.name];
  std::vector<const std::vector<int64_t>*> targets;
  for (const TableSpec::Column& column : table.stored) {
    const TableSpec* target = shared_target(table, column);
    const bool is_own = column.references == table.name;
    targets.push_back(is_own ? &ids : target != nullptr ? &ids_[target->name] : nullptr);
  }
  SpareRows spare(database_, table, base_, ids);
  int64_t last_id = database_.scalar("SELECT max(row_id) FROM shared_" + table.name);
  BulkInsert insert(database_, "shared_" + table.name,
                    "row_id, row_digest, " + table.column_list());
  const size_t first_seq = ids.size();
  std::vector<Value> cells(table.stored.size());
  for (size_t row = 0; row < rows.size(); ++row) {
    for (size_t i = 0; i < cells.size(); ++i) {
      Value& cell = cells[i] = rows.at(row, i);
      if (targets[i] == nullptr || cell.type != Value::Type::kInteger) continue;
      if (targets[i] == &ids) {
        cell.integer -= std::ssize(ids);
      } else if (cell.integer >= 0 && cell.integer < std::ssize(*targets[i])) {
        cell.integer = (*targets[i])[cell.integer];
      } else {
        // A number that names no row is kept as a real, which restoring leaves alone.
        cell = static_cast<double>(cell.integer);
      }
    }
    const int64_t digest = digest_of(cells);
    if (ids.emplace_back(spare.take(digest)) != 0) continue;
    insert.add(ids.back() = ++last_id, digest);
    for (const Value& cell : cells) insert.add(cell);
  }
  insert.flush();
  add_runs(table, ids, first_seq);
}

void RowSharer::add_runs(const TableSpec& table, const std::vector<int64_t>& ids,
                         size_t first_seq) const {
  Statement add_run = database_.prepare("INSERT INTO shared_run VALUES (?, ?, ?, ?, ?)");
  for (size_t first = first_seq, end = 0; first < ids.size(); first = end) {
    for (end = first + 1; end < ids.size() && ids[end] == ids[end - 1] + 1;) ++end;
    add_run.with(revision_, table.name, first, ids[first], ids[end - 1]).step();
  }
}

void share_rows(const Database& database, RevisionId revision) {
  RowSharer sharer(database, revision);
  for (const TableSpec* table : tables_in_reference_order()) {
    if (!table->is_shared) continue;
    Rows::Batch rows(table->name, table->stored.size());
    std::vector<Value> cells(rows.width());
    for (auto row =
             database.query(fmt::format("SELECT {} FROM main.{} WHERE revision_id = ? ORDER BY seq",
                                        table->column_list(), table->name),
                            revision);
         row.step();) {
      for (int column = 0; Value & cell : cells) cell = row.value(column++);
      rows.append(cells);
    }
    sharer.add(*table, rows);
  }
}

void restore_rows(const Database& database, const TableSpec& table, RevisionId revision,
                  std::string_view schema) {
  database.execute(fmt::format("DELETE FROM {}.{}", schema, table.name));
  std::string columns = "u.first_seq + s.row_id - u.first_id";
  for (const TableSpec::Column& column : table.stored) columns += ", s." + column.name;
  Statement row = select_shared(database, table, revision, columns);
  if (!row.step()) return;
  std::vector<std::optional<std::vector<SharedRun>>> targets;
  for (const TableSpec::Column& column : table.stored) {
    const TableSpec* target = shared_target(table, column);
    targets.push_back(target != nullptr ? std::optional(runs_of(database, *target, revision))
                                        : std::nullopt);
  }
  BulkInsert insert(database, fmt::format("{}.{}", schema, table.name),
                    "revision_id, seq, " + table.column_list());
  std::deque<std::string> texts;
  do {
    insert.add(revision, row.integer(0));
    for (size_t i = 0; i < table.stored.size(); ++i) {
      Value cell = row.value(static_cast<int>(i) + 1);
      if (cell.type == Value::Type::kText) cell.text = texts.emplace_back(cell.text);
      if (cell.type == Value::Type::kInteger) {
        if (table.stored[i].references == table.name) cell.integer += row.integer(0);
        if (targets[i]) cell.integer = seq_of(*targets[i], cell.integer);
      }
      insert.add(cell);
    }
    if (texts.size() > kMostHeldTexts) {
      insert.flush();
      texts.clear();
    }
  } while (row.step());
  insert.flush();
}

void check_out_shown(const Database& database) {
  if (database.scalar("SELECT 1 FROM revision WHERE is_checked_out <> (id IN shown_revision)") == 0)
    return;
  const RevisionId shown = database.scalar("SELECT id FROM shown_revision");
  for (const TableSpec& table : declared_schema().tables) {
    if (table.is_shared) restore_rows(database, table, shown, "main");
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
