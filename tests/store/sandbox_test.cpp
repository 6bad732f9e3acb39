#include "store/sandbox.h"

#include <filesystem>

#include <gmock/gmock.h>

#include "assay/error.h"
#include "harness/workspace.h"
#include "store/reader.h"
#include "support/files.h"

namespace assay::testing {
namespace {

class Sandboxed : public ::testing::Test {
 protected:
  void SetUp() override {
    space.write("a.cc", "int a;\n");
    ASSERT_EQ(space.assay("scan").status, 0);
  }

  /// The message with which the script fails; empty if it runs.
  std::string refusal(const store::Allowance& allowance, const std::string& script) const {
    const store::Database database = store::open_reader(space.index());
    const store::Sandbox sandbox(database, allowance);
    try {
      database.execute(script);
    } catch (const Error& error) {
      return error.what();
    }
    return "";
  }

  static std::string rows(int count) {
    return "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT " +
           std::to_string(count) + ") ";
  }

  Workspace space;
};

TEST_F(Sandboxed, WorkPastTheBudgetIsStopped) {
  const store::Allowance little{.steps = 1'000'000};
  EXPECT_EQ(refusal(little, rows(1000) + "SELECT count(*) FROM n"), "");
  EXPECT_EQ(refusal(little, rows(-1) + "SELECT count(*) FROM n"),
            "the query was stopped at its budget of work");
  EXPECT_EQ(refusal(little, rows(1000) + "SELECT sum(length(hex(zeroblob(100000 + i)))) FROM n"),
            "the query was stopped at its budget of work");
}

TEST_F(Sandboxed, MemoryPastTheBudgetIsRefused) {
  const store::Allowance little{.bytes = 8 << 20};
  const std::string sorted = "SELECT hex(zeroblob(5000)) || i FROM n ORDER BY 1";
  EXPECT_EQ(refusal(little, rows(100) + sorted), "");
  EXPECT_EQ(refusal(little, rows(10'000) + sorted),
            "the query was stopped at its budget of memory");
}

TEST_F(Sandboxed, ScratchTablesGoWithTheSandbox) {
  const store::Database database = store::open_reader(space.index());
  for (int round = 0; round < 2; ++round) {
    const store::Sandbox sandbox(database, {.has_scratch = true});
    database.execute(
        "CREATE TABLE scratch.file AS SELECT path FROM files UNION SELECT 'b.cc';"
        "CREATE INDEX scratch.by_path ON file (path)");
    EXPECT_EQ(database.scalar("SELECT count(*) FROM scratch.file"), 2);
    EXPECT_EQ(database.scalar("SELECT count(*) FROM files"), 1);
  }
}

TEST_F(Sandboxed, ScratchOpensNoOtherWayToWrite) {
  const std::string before = read_file(space.index());
  const std::string other = space.home() + "/other.db";
  for (const std::string& script : std::initializer_list<std::string>{
           "DELETE FROM file", "UPDATE file SET path = 'x'", "INSERT INTO meta VALUES (1, 2)",
           "CREATE TABLE mine (a)", "CREATE TEMP TABLE file (a)", "DROP VIEW files", "ANALYZE",
           "UPDATE sqlite_master SET sql = ''", "PRAGMA writable_schema = ON", "BEGIN", "VACUUM",
           "REINDEX", "DETACH scratch", "VACUUM INTO '" + other + "'",
           "VACUUM scratch INTO '" + other + "'", "ATTACH '" + other + "' AS other"}) {
    EXPECT_NE(refusal({.has_scratch = true}, script), "") << script;
  }
  EXPECT_EQ(read_file(space.index()), before);
  EXPECT_FALSE(std::filesystem::exists(other));
}

}  // namespace
}  // namespace assay::testing
