// Files that a release wrote or read. They are never regenerated: a new format adds its own.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "harness/locations.h"
#include "harness/workspace.h"

namespace assay::testing {
namespace {

TEST(ReleasedFormat1, TheIndexOpensWholeAndTakesNewRevisions) {
  const Workspace space;
  ASSERT_EQ(space
                .shell("gzip -dc " + shell_quote(source_path("fixtures/released/format1.db.gz")) +
                       " > ../index.db")
                .status,
            0);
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
    EXPECT_EQ(rows("SELECT policy FROM revisions WHERE is_shown"), "policy\nrules-0\n");
    EXPECT_THAT(space.assay("report --rev v1").out, ::testing::HasSubstr("src/core/engine.cc:1"));
  };
  expect_whole();
  space.write("src/new.cc", "int Later() { return 1; }\n");
  space.commit("Add a later file");
  ASSERT_EQ(space.assay("scan").status, 0);
  EXPECT_EQ(space.query("SELECT name FROM symbols"), "Later\n");
  expect_whole();
}

TEST(ReleasedFormat1, TheConfigFileIsRead) {
  const Workspace space;
  space.write("src/app/window.h", "class Window {};\n");
  space.write("src/core/hook.cc", "#include \"app/window.h\"\n");
  const CommandResult result =
      space.assay("scan --config " + shell_quote(source_path("fixtures/released/format1.toml")));
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(space.query("SELECT rule, reason FROM suppressed_findings"),
            "layer-violation|the debugger needs it\n");
}

}  // namespace
}  // namespace assay::testing
