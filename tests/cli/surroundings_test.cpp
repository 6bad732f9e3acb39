// What assay takes from its environment, and leaves in it.

#include <cstdlib>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "git/environment.h"
#include "harness/workspace.h"
#include "report/line_hashes.h"
#include "store/text_search.h"
#include "support/files.h"

namespace assay::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Surroundings : public ::testing::Test, public Workspace {
 protected:
  Surroundings() {
    write("assay.toml", "layers = ['core', 'app']\n");
    write("app/window.h", "class Window {};\n");
    write("core/a.cc", "#include \"app/window.h\"\n");
    first = commit("Add the parts");
  }

  std::string shown() const { return query("SELECT revision FROM revisions WHERE is_shown"); }

  std::string first;
};

TEST_F(Surroundings, AnAtSignIsHead) {
  commit("Change nothing");
  ASSERT_EQ(assay("scan --rev @~1").status, 0);
  EXPECT_EQ(shown(), first + "\n");
  EXPECT_EQ(assay("diff @^...@").status, 0);
}

TEST_F(Surroundings, GitDirNamesTheRepositoryOfTheCurrentFolder) {
  shell("mv .git ../kept.git");
  const auto scan = [&](const std::string& start, const std::string& arguments) {
    const CommandResult result = shell(start + " assay scan --db " + index() + " " + arguments);
    EXPECT_EQ(result.err, "") << start;
    return query("SELECT kind, subfolder FROM revisions WHERE is_shown");
  };
  EXPECT_EQ(scan("GIT_DIR=../kept.git", ""), "commit|NULL\n");
  EXPECT_EQ(scan("GIT_DIR=../kept.git", "--worktree"), "worktree|NULL\n");
  EXPECT_EQ(scan("cd core && GIT_DIR=../../kept.git GIT_WORK_TREE=..", ""), "commit|core\n");
  EXPECT_EQ(scan("cd app && GIT_DIR=../../kept.git", "../core"), "folder|NULL\n");
  EXPECT_THAT(shell("GIT_DIR=nowhere assay scan").err, HasSubstr("cannot open GIT_DIR"));
}

TEST_F(Surroundings, SafeDirectoryComesFromTheEnvironmentToo) {
  const auto is_safe_with = [&](std::vector<std::pair<std::string, std::string>> variables) {
    variables.insert(variables.begin(), {{"GIT_CONFIG_NOSYSTEM", "1"},
                                         {"GIT_CONFIG_GLOBAL", ""},
                                         {"GIT_CONFIG_COUNT", "1"},
                                         {"GIT_CONFIG_KEY_0", "safe.directory"}});
    for (const auto& [name, value] : variables) setenv(name.c_str(), value.c_str(), 1);
    const bool is_safe = git::is_safe_directory(tree());
    for (const auto& variable : variables) unsetenv(variable.first.c_str());
    return is_safe;
  };
  for (const std::string& value : {std::string("*"), tree(), home() + "/*"})
    EXPECT_TRUE(is_safe_with({{"GIT_CONFIG_VALUE_0", value}})) << value;
  for (const std::string& value : {std::string(), home(), tree() + "/*"})
    EXPECT_FALSE(is_safe_with({{"GIT_CONFIG_VALUE_0", value}})) << value;
  EXPECT_TRUE(is_safe_with({{"GIT_CONFIG_PARAMETERS", "'a.b'='it'\\''s' 'Safe.Directory'='*'"}}));
  EXPECT_FALSE(is_safe_with(
      {{"GIT_CONFIG_VALUE_0", "*"}, {"GIT_CONFIG_PARAMETERS", "'safe.directory'=''"}}));
  write("settings", "[safe]\ndirectory = *\n");
  EXPECT_TRUE(
      is_safe_with({{"GIT_CONFIG_GLOBAL", tree() + "/settings"}, {"GIT_CONFIG_COUNT", "0"}}));
}

TEST_F(Surroundings, AReportReplacesTheOldFileOnlyWhenWhole) {
  ASSERT_EQ(assay("scan").status, 0);
  shell("mkdir ../out && echo old >../out/r && chmod 640 ../out/r && ln -s r ../out/link");
  const std::string report = "assay report --db ../index.db --format html -o ../out/link";
  const CommandResult cut = shell("ulimit -f 4 && " + report);
  EXPECT_EQ(cut.status, 2);
  EXPECT_THAT(cut.err, HasSubstr("file size limit"));
  EXPECT_EQ(read_file(home() + "/out/r"), "old\n");
  EXPECT_EQ(shell(report + " && ls -A ../out && stat -c %a ../out/r").out, "link\nr\n640\n");
  EXPECT_THAT(read_file(home() + "/out/r"), HasSubstr("</html>"));
  EXPECT_THAT(assay("report -o /dev/stdout").out, HasSubstr("core/a.cc"));
}

TEST_F(Surroundings, ARuleFolderOutsideIsRefusedBeforeAndAfterItsCommit) {
  git("rm -q assay.toml");
  commit("Drop the settings");
  write("../rules/mine.sql",
        "-- id: mine\n-- dimension: docs\n-- severity: note\n-- reason: a\n-- remedy: b\n"
        "SELECT path, 1 AS line, 'a' AS symbol, 'b' AS message FROM files;\nSELECT 1 AS size;\n");
  write("assay.toml", "rule_folders = '../rules'\n");
  const std::string refusal = "assay.toml:1: the rule folder '../rules' is outside the repository";
  EXPECT_THAT(assay("scan").err, HasSubstr(refusal));
  commit("Add the settings");
  EXPECT_THAT(assay("scan").err, HasSubstr(refusal));
  EXPECT_EQ(assay("scan --config assay.toml").status, 0);
}

TEST_F(Surroundings, SarifHasTheHashOfEachCitedLine) {
  const std::string hash = report::github_line_hashes(read_file(tree() + "/core/a.cc")).front();
  for (const std::string command : {"scan", "diff HEAD HEAD"}) {
    EXPECT_THAT(assay(command + " --format sarif").out,
                HasSubstr("\"primaryLocationLineHash\": \"" + hash));
  }
}

// The expected values are those that github/codeql-action publishes for these inputs.
TEST(LineHashes, AreThoseOfGitHub) {
  EXPECT_THAT(report::github_line_hashes(""), ElementsAre("c129715d7a2bc9a3:1"));
  EXPECT_THAT(report::github_line_hashes(" a\r\nb\r  \t\tc\n d"),
              ElementsAre("271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1",
                          "a23a3dc5e078b07b:1"));
  std::string repeated;
  for (int i = 0; i < 10; ++i) repeated += "Lorem ipsum dolor sit amet.\n";
  EXPECT_EQ(report::github_line_hashes(repeated).at(5), "a7f2ff13bc495cf2:6");
}

TEST(MeteredSearches, AnswerAsSqliteDoes) {
  const auto answers = [](bool is_metered) {
    const store::Database database(":memory:", store::Database::Mode::kWrite);
    if (is_metered) store::add_metered_searches(database);
    std::vector<std::string> rows;
    for (auto row = database.query(
             "WITH v(x) AS (VALUES (NULL), (''), ('a'), ('A%'), ('aéba/é'), ('é'), ('/éa'), (121),"
             " (1), ('*[a-b]?é'), ('a!%'), ('a%'))"
             " SELECT json_array(a.x, b.x, c.x, instr(a.x, b.x), '' || replace(a.x, b.x, c.x),"
             " trim(a.x, b.x), ltrim(a.x, b.x), rtrim(a.x, b.x), a.x LIKE b.x, a.x GLOB b.x,"
             " a.x LIKE b.x ESCAPE '!', instr(CAST(a.x AS BLOB), CAST(b.x AS BLOB)))"
             " FROM v a, v b, v c");
         row.step();) {
      rows.push_back(row.text(0));
    }
    return rows;
  };
  EXPECT_THAT(answers(true), ::testing::ElementsAreArray(answers(false)));
}

}  // namespace
}  // namespace assay::testing
