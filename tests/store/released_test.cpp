// Files that a release wrote or read. They are never regenerated: a new format adds its own.

#include <csignal>
#include <map>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/locations.h"
#include "harness/workspace.h"
#include "store/index.h"
#include "store/migrations.h"
#include "store/shared_rows.h"
#include "support/files.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

/// Each view's rows, by revision and statement.
using ViewRows = std::map<std::pair<store::RevisionId, std::string>, std::multiset<std::string>>;

std::multiset<std::string> rows_of(const store::Database& database, const std::string& sql) {
  std::multiset<std::string> rows;
  for (auto row = database.query(sql); row.step();) rows.insert(row.text(0));
  return rows;
}

/// As the views that the release itself laid give them. `missing_facts` grows with each new fact.
ViewRows released_rows(const std::string& path) {
  const store::Database old = store::Database(path, store::Database::Mode::kRead).private_copy();
  const auto statements = rows_of(
      old,
      R"(SELECT 'SELECT ' || group_concat('quote("' || c.name || '")', ' || ') || ' FROM ' || v.name
         FROM sqlite_master v, pragma_table_info(v.name) c
         WHERE v.type = 'view' AND v.name <> 'missing_facts' AND c.name <> 'is_shown'
         GROUP BY v.name)");
  ViewRows rows;
  for (const std::string& id : rows_of(old, "SELECT id FROM revision")) {
    old.execute("UPDATE shown_revision SET id = " + id);
    for (const std::string& sql : statements) rows[{std::stoll(id), sql}] = rows_of(old, sql);
  }
  return rows;
}

class ReleasedIndex : public ::testing::TestWithParam<const char*> {
 protected:
  ReleasedIndex() { unpack(); }

  void unpack() const {
    const std::string archive = source_path(fmt::format("fixtures/released/{}.db.gz", GetParam()));
    ASSERT_EQ(space.shell("gzip -dc " + shell_quote(archive) + " > ../index.db").status, 0);
  }

  void expect_rows(const ViewRows& released) const {
    std::map<store::RevisionId, store::Database> readers;
    for (const auto& [key, rows] : released) {
      const auto& [revision, sql] = key;
      if (!readers.contains(revision))
        readers.emplace(revision, store::open_reader(space.index(), revision));
      EXPECT_EQ(rows_of(readers.at(revision), sql), rows) << sql;
    }
  }

  /// Migrates in a process that is killed at SQLite's check of that number. Whether it was.
  bool migrate_until(int last_check) const {
    const pid_t child = fork();
    if (child == 0) {
      const store::Database database(space.index(), store::Database::Mode::kWrite);
      // With so small a cache, pages reach the file before the commit.
      database.execute("PRAGMA cache_size = 2");
      const auto count_down = [](void* left) {
        return --*static_cast<int*>(left) == 0 ? raise(SIGKILL) : 0;
      };
      sqlite3_progress_handler(database.handle(), 100, count_down, &last_check);
      store::migrate(database);
      store::shrink_on_commit(database);
      _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
  }

  Workspace space;
};

/// One that needs migrating, and lacks newer facts.
class OlderIndex : public ReleasedIndex {};

INSTANTIATE_TEST_SUITE_P(Formats, ReleasedIndex, ::testing::Values("format1", "format2"));
INSTANTIATE_TEST_SUITE_P(Formats, OlderIndex, ::testing::Values("format1"));

TEST_P(ReleasedIndex, EveryViewOfEveryRevisionKeepsItsRows) {
  const ViewRows released = released_rows(space.index());
  ASSERT_GT(released.size(), 80U);
  expect_rows(released);
  Progress quiet;
  EXPECT_TRUE(store::is_current(store::Index(space.index(), quiet).database()));
  expect_rows(released);
  // The rows that were shared are the only copy once no revision is checked out.
  const store::Database raw(space.index(), store::Database::Mode::kWrite);
  raw.execute("UPDATE shown_revision SET id = 0");
  store::check_out_shown(raw);
  EXPECT_EQ(raw.scalar("SELECT count(*) FROM file"), 0);
  expect_rows(released);
}

TEST_P(OlderIndex, AKilledMigrationLosesNothing) {
  const ViewRows released = released_rows(space.index());
  int kills = 0;
  for (int check = 1; migrate_until(check); check *= 4) {
    ++kills;
    expect_rows(released);
    unpack();
  }
  EXPECT_GE(kills, 4);
  expect_rows(released);
}

TEST_P(ReleasedIndex, ReadingNeverWrites) {
  const std::string before = read_file(space.index());
  for (const char* command : {"query 'SELECT * FROM files'", "report", "report --format html",
                              "report --format json", "explain quality", "revisions"}) {
    const CommandResult result = space.assay(command);
    EXPECT_EQ(result.status, 0) << command << ": " << result.err;
    EXPECT_TRUE(read_file(space.index()) == before) << command;
  }
}

TEST_P(OlderIndex, ANewerFactIsUnknownAndNotEmpty) {
  const CommandResult named = space.assay("query 'SELECT path FROM files WHERE purpose NOT NULL'");
  EXPECT_EQ(named.status, 2);
  EXPECT_THAT(named.err, HasSubstr("did not record files.purpose; run `assay scan --rev "));
  const CommandResult starred = space.assay("query 'SELECT * FROM files'");
  EXPECT_EQ(starred.status, 0);
  EXPECT_THAT(starred.err, HasSubstr("files.purpose"));
  EXPECT_EQ(space.assay("query 'SELECT path FROM files'").err, "");
}

TEST_P(OlderIndex, TheReleasedQueriesStillAnswer) {
  for (const auto& [query, row] :
       std::map<std::string, std::string>{{"backend-gaps", "relu"},
                                          {"dependencies", "fmt"},
                                          {"kernel-matrix", "relu"},
                                          {"key-measures", "kernel names"},
                                          {"owners", "ann"},
                                          {"tests-of relu", "target_kind"}}) {
    const CommandResult result = space.assay("query --rev v1 --name " + query);
    EXPECT_THAT(result.out, HasSubstr(row)) << query;
    EXPECT_THAT(result.err, HasSubstr("earlier form")) << query;
  }
  EXPECT_THAT(space.assay("explain test-code").err, HasSubstr("did not record the measure"));
}

TEST_P(OlderIndex, ItsReviewSaysWhatIsUnknown) {
  const std::string review = space.assay("report --format markdown").out;
  EXPECT_THAT(review, HasSubstr("The key abstractions are unknown"));
  EXPECT_THAT(review, HasSubstr("Its interfaces are unknown"));
  EXPECT_THAT(review, HasSubstr("- **`"));
}

TEST_P(ReleasedIndex, ItOpensWholeAndTakesNewRevisions) {
  const auto expect_whole = [&] {
    const auto rows = [&](const std::string& sql) {
      return space.assay("query --rev v1 --format csv " + shell_quote(sql)).out;
    };
    EXPECT_EQ(rows("SELECT qualified_name AS name FROM symbols WHERE complexity = 2"),
              "name\ncore::Run\n");
    EXPECT_EQ(rows("SELECT name, backend FROM registrations"), "name,backend\nrelu,CPU\n");
    EXPECT_EQ(rows("SELECT name, pin FROM dependencies"), "name,pin\nfmt,tag\n");
    EXPECT_EQ(rows("SELECT DISTINCT author FROM blame JOIN commits ON id = commit_id"),
              "author\nann\n");
    EXPECT_EQ(rows("SELECT person, sum(lines) AS n FROM blame_sums"),
              rows("SELECT 'ann' AS person, sum(last_line - first_line + 1) AS n FROM blame"));
    EXPECT_EQ(rows("SELECT path FROM findings WHERE rule = 'layer-violation'"),
              "path\nsrc/core/engine.cc\n");
    EXPECT_EQ(rows("SELECT count(*) AS n FROM scores"), "n\n6\n");
    EXPECT_THAT(rows("SELECT policy FROM revisions WHERE is_shown"),
                HasSubstr(GetParam() == std::string_view("format1") ? "rules-0" : "measures-1."));
    EXPECT_THAT(space.assay("report --rev v1").out, HasSubstr("src/core/engine.cc:1"));
  };
  expect_whole();
  space.write("src/new.cc", "int Later() { return 1; }\n");
  space.commit("Add a later file");
  ASSERT_EQ(space.assay("scan").status, 0);
  EXPECT_EQ(space.query("SELECT name FROM symbols"), "Later\n");
  expect_whole();
}

TEST_P(ReleasedIndex, ItsConfigFileIsRead) {
  space.write("src/app/window.h", "class Window {};\n");
  space.write("src/core/hook.cc", "#include \"app/window.h\"\n");
  const CommandResult result =
      space.assay("scan --config " +
                  shell_quote(source_path(fmt::format("fixtures/released/{}.toml", GetParam()))));
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(space.query("SELECT rule, reason FROM suppressed_findings"),
            "layer-violation|the debugger needs it\n");
}

}  // namespace
}  // namespace assay::testing
