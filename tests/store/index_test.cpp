// One index, many revisions: what is shared, what survives, and what is refused.

#include <filesystem>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "assay/assay.h"
#include "harness/locations.h"
#include "harness/workspace.h"
#include "store/reader.h"
#include "support/files.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

class StoredIndex : public ::testing::Test {
 protected:
  StoredIndex() {
    add_files("old");
    space.commit("Add the first files");
    space.git("tag v1");
    add_files("new");
    space.commit("Add the second files", "2021-01-01", "bob");
  }

  void add_files(const std::string& folder) const {
    for (int i = 0; i < 150; ++i) {
      space.write(fmt::format("{}/f{}.h", folder, i),
                  fmt::format("#include \"f{1}.h\"\nnamespace {0} {{\nstruct S{2} {{ virtual int "
                              "f(int a) {{ return a && {2}; }} }};\n}}\n",
                              folder + "_", (i + 1) % 150, i));
    }
  }

  /// Every view of the shown revision, without the columns that number rows within one index.
  std::string all_views() const {
    std::string text;
    const store::Database database = store::open_reader(space.index());
    for (auto view = database.query(
             "SELECT v.name, group_concat('\"' || c.name || '\"') FROM sqlite_master v, "
             "pragma_table_info(v.name) c"
             " WHERE v.type = 'view' AND v.name <> 'revisions' AND v.name NOT GLOB 'all_*'"
             " AND c.name NOT IN ('blob_id', 'commit_key') GROUP BY v.name");
         view.step();) {
      text +=
          view.text(0) + '\n' +
          space.query(fmt::format("SELECT {1} FROM {0} ORDER BY {1}", view.text(0), view.text(1)));
    }
    return text;
  }

  void scan(const std::string& arguments = "") const {
    const CommandResult result = space.assay("scan " + arguments);
    ASSERT_EQ(result.status, 0) << result.err;
  }

  void expect_refused_untouched(const std::string& cause) const {
    const std::string before = read_file(space.index());
    for (const char* command : {"scan", "report"}) {
      const CommandResult result = space.assay(command);
      EXPECT_EQ(result.status, 2);
      EXPECT_THAT(result.err, HasSubstr(cause));
    }
    EXPECT_TRUE(read_file(space.index()) == before);
  }

  store::Database open_raw() const { return {space.index(), store::Database::Mode::kWrite}; }

  Workspace space;
};

TEST_F(StoredIndex, ColdWarmAndAnyJobsAgree) {
  scan("--jobs 1");
  const std::string cold = all_views();
  EXPECT_THAT(cold, HasSubstr("new_::S149::f"));
  std::filesystem::remove(space.index());
  scan("--jobs 4 --rev v1");
  scan("--jobs 3");
  EXPECT_EQ(all_views(), cold);
  open_raw().execute(
      "UPDATE revision SET scan_key = 'another'; DELETE FROM syntax_cache WHERE blob_id % 2; "
      "UPDATE syntax_cache SET facts = x'00' WHERE blob_id % 3 = 0");
  scan("--jobs 2");
  EXPECT_EQ(all_views(), cold) << "the cache is disposable";
}

TEST_F(StoredIndex, RevisionsShareBlobsAndCanBeChosenAndDropped) {
  scan("--rev v1");
  scan();
  EXPECT_EQ(space.query("SELECT count(*) FROM blob"), "300\n");
  const std::string count = " 'SELECT count(*) AS n FROM files' --format csv";
  EXPECT_EQ(space.assay("query" + count).out, "n\n300\n");
  EXPECT_EQ(space.assay("query --rev v1" + count).out, "n\n150\n");
  EXPECT_THAT(space.assay("revisions --drop HEAD").out, HasSubstr("v1"));
  EXPECT_EQ(space.query("SELECT count(*), (SELECT count(*) FROM files), (SELECT count(*) FROM "
                        "commits) FROM blob"),
            "150|150|1\n");
}

TEST_F(StoredIndex, ANextCommitAddsOnlyItsOwnRows) {
  scan();
  const std::string before = all_views();
  const std::string count =
      "SELECT (SELECT count(*) FROM shared_file), (SELECT count(*) FROM shared_include)";
  EXPECT_EQ(space.query(count), "300|300\n");
  // It sorts first, so every other file's number shifts.
  space.write("a.cc", "#include \"old/f1.h\"\n");
  space.commit("Add one file", "2022-01-01");
  scan();
  EXPECT_EQ(space.query(count), "301|301\n");
  EXPECT_EQ(space.query("SELECT count(*) FROM all_includes GROUP BY revision_id"), "300\n301\n");
  ASSERT_EQ(space.assay("revisions --drop HEAD").status, 0);
  EXPECT_EQ(space.query(count), "300|300\n");
  EXPECT_EQ(all_views(), before);
}

TEST_F(StoredIndex, ALostTableIsNeverReadAsEmpty) {
  scan();
  open_raw().execute("DROP TABLE include");
  const std::string query = "query --format csv 'SELECT count(*) AS n FROM includes'";
  const CommandResult lost = space.assay(query);
  EXPECT_EQ(lost.status, 2);
  EXPECT_THAT(lost.err, HasSubstr("assay scan --rev"));
  scan();
  EXPECT_EQ(space.assay(query).out, "n\n300\n");
  EXPECT_EQ(space.query("SELECT count(*) FROM revision"), "1\n");
}

TEST_F(StoredIndex, ZeroedPagesDeepInsideStopAScanBeforeItWrites) {
  scan("--rev v1");
  std::string bytes = read_file(space.index());
  constexpr size_t kPage = 8192;
  bytes.replace(bytes.size() / kPage * 3 / 4 * kPage, 8 * kPage, 8 * kPage, '\0');
  write_file(space.index(), bytes);
  const CommandResult result = space.assay("scan");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("is damaged"));
  EXPECT_TRUE(read_file(space.index()) == bytes);
}

TEST_F(StoredIndex, EveryViewWorksInPlainSqlite) {
  scan();
  const store::Database plain = open_raw();
  for (auto view = plain.query("SELECT name FROM sqlite_master WHERE type = 'view'");
       view.step();) {
    EXPECT_NO_THROW(plain.run("SELECT * FROM " + view.text(0))) << view.text(0);
  }
  EXPECT_EQ(plain.scalar("SELECT count(*) FROM scores"), 6);
}

// SQLite builds no index on a computed column that lacks a type, and `call-path` is then quadratic.
TEST_F(StoredIndex, TheNamesOfOverridesAreTypedAsText) {
  scan();
  const store::Database plain = open_raw();
  plain.execute("CREATE TEMP TABLE names AS SELECT method, overridden FROM overrides");
  EXPECT_EQ(plain.scalar("SELECT count(*) FROM pragma_table_info('names') WHERE type = 'TEXT'"), 2);
}

TEST_F(StoredIndex, AKilledScanLosesNothing) {
  scan("--rev v1");
  const std::string before = space.assay("report --rev v1 --format json").out;
  // Each try is killed when it reports the end of a stage, or a little later.
  for (const char* stage : {"reading the cache", "parsing", "resolving includes", "blame",
                            "storing facts", "running rules"}) {
    space.shell(
        fmt::format("rm -f ../pipe && mkfifo ../pipe && (assay scan --timings --db ../index.db "
                    "2>../pipe & grep -q '{}' ../pipe; kill -9 $!; wait)",
                    stage));
    EXPECT_EQ(space.assay("report --rev v1 --format json").out, before) << stage;
  }
  scan();
  EXPECT_EQ(space.query("SELECT count(*), (SELECT count(*) FROM files) FROM revision"), "2|300\n");
  EXPECT_EQ(space.query("PRAGMA integrity_check"), "ok\n");
}

TEST_F(StoredIndex, PlainSqliteSeesOneWholeRevisionWhileAnotherIsScanned) {
  scan("--rev v1");
  const auto stored_files = [&] {
    const store::Database plain = open_raw();
    return std::pair(plain.scalar("SELECT count(*) FROM files"),
                     plain.scalar("SELECT count(*) FROM file"));
  };
  // A rule that is broken ends the scan after its facts are committed.
  space.write("assay.toml", "rule_folders = 'audit'\n");
  space.write("audit/late.sql",
              "-- id: late\n-- dimension: quality\n-- severity: note\n-- reason: R.\n"
              "-- remedy: R.\nSELECT nope FROM files;\n");
  EXPECT_EQ(space.assay("scan --worktree").status, 2);
  EXPECT_EQ(open_raw().scalar("SELECT count(*) FROM revision WHERE NOT is_complete"), 1);
  EXPECT_EQ(stored_files(), std::pair(150L, 150L));
  space.shell("rm -r audit assay.toml");
  scan();
  EXPECT_EQ(stored_files(), std::pair(300L, 300L));
  EXPECT_EQ(
      open_raw().scalar(
          "SELECT count(*) FROM sqlite_stat1 WHERE idx = 'file_by_path' AND stat GLOB '300 *'"),
      1);
  ASSERT_EQ(space.assay("diff v1 HEAD --no-history").status, 0);
  EXPECT_EQ(stored_files(), std::pair(300L, 300L));
}

TEST_F(StoredIndex, ItsNameIsNeverTakenForAUri) {
  for (const char* revision : {"v1", "HEAD"}) {
    const CommandResult result = space.shell(
        fmt::format("cd .. && assay scan tree --rev {} --db 'file:a%41?mode=ro#b'", revision));
    EXPECT_EQ(result.status, 0) << result.err;
  }
  EXPECT_EQ(space.shell("cd .. && ls -d file:* && test -s file:*").out, "file:a%41?mode=ro#b\n");
}

TEST_F(StoredIndex, ADiskThatFillsLosesNothing) {
  scan("--rev v1");
  const std::string before = all_views();
  const CommandResult full =
      space.shell(fmt::format("trap '' XFSZ; prlimit --fsize={} assay scan --db ../index.db",
                              std::filesystem::file_size(space.index())));
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.err, HasSubstr("cannot use the index"));
  EXPECT_EQ(all_views(), before);
  scan();
}

TEST_F(StoredIndex, TwoScansAtOnceBothLand) {
  const CommandResult both =
      space.shell("assay scan --rev v1 --db ../index.db & assay scan --db ../index.db && wait $!");
  EXPECT_EQ(both.status, 0) << both.err;
  EXPECT_EQ(space.query("SELECT count(*) FROM revisions"), "2\n");
}

TEST_F(StoredIndex, OtherFilesAreNeverOverwritten) {
  for (const char* text :
       {"x", "notes that someone keeps in this file, and that are longer than a header"}) {
    write_file(space.index(), text);
    expect_refused_untouched("is not an assay index");
  }
  std::filesystem::remove(space.index());
  open_raw().execute("CREATE TABLE mine (a)");
  expect_refused_untouched("is not an assay index");
}

TEST_F(StoredIndex, ANewerOrDamagedIndexIsLeftAlone) {
  scan("--rev v1");
  const std::string whole = read_file(space.index());
  open_raw().execute("PRAGMA user_version = 99");
  expect_refused_untouched("format 99");
  write_file(space.index(), whole.substr(0, whole.size() / 2));
  expect_refused_untouched("is damaged");
}

TEST_F(StoredIndex, DamageThatSqliteCannotSeeIsNamedToo) {
  scan("--rev v1");
  const std::string whole = read_file(space.index());
  for (const char* damage :
       {"UPDATE history_trail SET trail = substr(trail, 1, 30)",
        "UPDATE history_trail SET trail = CAST(substr(trail, 1, 20) || x'ffffffff' AS BLOB)",
        "DELETE FROM history_path WHERE id > 10", "DELETE FROM history_signature"}) {
    write_file(space.index(), whole);
    open_raw().execute(damage);
    const CommandResult result = space.assay("scan");
    EXPECT_EQ(result.status, 2) << damage;
    EXPECT_THAT(result.err, HasSubstr("is damaged")) << damage;
    EXPECT_EQ(space.assay("report --rev v1").status, 0) << damage;
  }
}

TEST_F(StoredIndex, ASymlinkNeverLeadsOutOfTheFolder) {
  space.shell(
      "mkdir ../plain ../secret && echo 'int Secret();' > ../secret/s.h && echo 'int a;' > "
      "../plain/a.cc"
      " && ln -s ../secret ../plain/folder && ln -s ../secret/s.h ../plain/s.h && ln -s gone "
      "../plain/gone.h");
  scan("../plain");
  EXPECT_EQ(space.query("SELECT path, status FROM files"),
            "a.cc|indexed\nfolder|skipped\ngone.h|skipped\ns.h|skipped\n");
  EXPECT_EQ(space.query("SELECT name FROM symbols"), "a\n");
}

TEST_F(StoredIndex, FilesPastALimitAreSkippedAndTheScanGoesOn) {
  space.write("big/large.cc", std::string(9 << 20, '\n'));
  space.write("big/wide.cc", std::string(3 << 20, ' '));
  space.write("big/wide_chars.cc", std::string("\xFF\xFEi\0n\0t\0", 8));
  scan("--worktree --no-history");
  EXPECT_EQ(space.query("SELECT reason FROM files WHERE status <> 'indexed'"),
            "larger than the limit of 8 MiB\nhas a line longer than the limit of 2 MiB\nUTF-16 "
            "text; save it as UTF-8\n");
}

TEST_F(StoredIndex, ThePublicInterfaceScansAndQueries) {
  const Scorecard card = audit({.path = space.tree(), .revision = "v1", .database = space.index()});
  EXPECT_EQ(card.revision, space.git("rev-parse v1"));
  EXPECT_EQ(card.dimensions.size(), 6U);
  const QueryResult result = query(card.database, "SELECT count(*) AS n, NULL FROM files");
  EXPECT_EQ(result.columns.front(), "n");
  EXPECT_EQ(result.rows, (std::vector<QueryResult::Row>{{"150", std::nullopt}}));
  EXPECT_THROW(query(card.database, "DELETE FROM file"), Error);
}

}  // namespace
}  // namespace assay::testing
