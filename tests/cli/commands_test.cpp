// The commands as a user meets them: what PATH may be, the messages, and the exit status.

#include <filesystem>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "harness/locations.h"
#include "harness/workspace.h"
#include "support/files.h"
#include "support/text.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Commands : public ::testing::Test {
 protected:
  Commands() {
    space.write("assay.toml", "layers = ['core', 'app']\n");
    space.write("app/window.h", "class Window {};\n");
    space.write("core/engine.cc", "#include \"app/window.h\"\nint Run() { return 1; }\n");
  }

  void expect_failure(const std::string& arguments, const std::string& cause) {
    const CommandResult result = space.assay(arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_THAT(result.err, HasSubstr(cause));
    EXPECT_EQ(result.out, "");
  }

  Workspace space;
};

TEST_F(Commands, ScanPrintsEvidenceAndStaysQuietInAPipe) {
  space.commit("Add the engine");
  const CommandResult result = space.assay("scan");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("core/engine.cc:1 app/window.h"));
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(space.assay("report").out, result.out);
  EXPECT_EQ(space.git("status --porcelain --ignored"), "");
}

TEST_F(Commands, TheTotalInJsonIsTheWeightedMeanOfWhatWasMeasured) {
  const std::string commit = space.commit("Add the engine");
  const auto json = nlohmann::json::parse(space.assay("scan --format json").out);
  EXPECT_EQ(json["revision"], commit);
  ASSERT_EQ(json["dimensions"].size(), 6U);
  double sum = 0;
  double weights = 0;
  for (const auto& dimension : json["dimensions"]) {
    if (dimension["score"].is_null()) continue;
    sum += dimension["score"].get<double>() * dimension["weight"].get<double>();
    weights += dimension["weight"].get<double>();
  }
  EXPECT_LT(weights, 1) << "a tree with no third party has no score for dependencies";
  EXPECT_NEAR(json["score"].get<double>(), sum / weights, 1e-9);
}

TEST_F(Commands, PathMayBeAFolderASubfolderOrABareRepository) {
  const std::string files =
      "SELECT group_concat(path, ' '), (SELECT kind FROM revisions WHERE is_shown) FROM files";
  ASSERT_EQ(space.assay("scan").status, 0);
  EXPECT_EQ(space.query(files), "app/window.h assay.toml core/engine.cc|folder\n");
  space.commit("Add the engine");
  ASSERT_EQ(space.assay("scan core").status, 0);
  EXPECT_EQ(space.query(files), "core/engine.cc|commit\n");
  EXPECT_EQ(space.query("SELECT target FROM includes"), "app/window.h\n");
  space.git("clone -q --bare . ../bare.git");
  space.shell("rm ../bare.git/config");
  ASSERT_EQ(space.assay("scan ../bare.git").status, 0);
  EXPECT_EQ(space.query(files), "app/window.h assay.toml core/engine.cc|commit\n");
  space.write("新 文件夹/a.cc", "int a;\n");
  ASSERT_EQ(space.assay("scan '新 文件夹'").status, 0);
  EXPECT_EQ(space.query(files), "a.cc|folder\n");
}

TEST_F(Commands, UncommittedChangesAreNamedAndSeenOnlyWithWorktree) {
  space.commit("Add the engine");
  space.write("core/engine.cc", "int Stop() { return 0; }\n");
  EXPECT_THAT(space.assay("scan").err, HasSubstr("uncommitted changes to core/engine.cc"));
  EXPECT_EQ(space.query("SELECT name FROM symbols WHERE kind = 'function'"), "Run\n");
  EXPECT_EQ(space.assay("scan --worktree").err, "");
  EXPECT_EQ(space.query("SELECT name FROM symbols WHERE kind = 'function'"), "Stop\n");
}

TEST_F(Commands, TheDefaultIndexIsInTheUsersDataFolder) {
  space.commit("Add the engine");
  ASSERT_EQ(space.shell("assay scan").status, 0);
  EXPECT_EQ(
      space.shell("cd core && assay query 'SELECT count(*) AS n FROM files' --format csv").out,
      "n\n3\n");
  EXPECT_EQ(space.shell("ls ../data/assay/tree-*.db").status, 0);
}

TEST_F(Commands, FailuresNameTheirCause) {
  space.write("docs/guide.md", "# Guide\n");
  space.commit("Add the engine");
  expect_failure("report", "run `assay scan` first");
  expect_failure("scan nowhere", "nowhere: No such file");
  expect_failure("scan --rev v9", "v9");
  expect_failure("scan docs", "no C or C++ source");
  expect_failure("scan --format pdf", "pdf");
  ASSERT_EQ(space.assay("scan").status, 0);
  expect_failure("query 'SELECT nope FROM files'", "no such column: nope");
  expect_failure("query 'SELECT 1; SELECT 2'", "one SQL statement");
  expect_failure("query --name nope", "who-includes");
  expect_failure("query --name hot-spots ten", "'limit' takes a whole number, not 'ten'");
  expect_failure("report --rev v9", "unknown revision 'v9'");
  expect_failure("explain nope", "no rule or dimension 'nope'");
  expect_failure("report --output no/such/folder", "cannot write no/such/folder");
}

TEST_F(Commands, UsualMistakesGetAHint) {
  expect_failure("scna", "one of the commands scan, report");
  expect_failure("report core", "named with --repo; see `assay report --help`");
  ASSERT_EQ(space.assay("scan").status, 0);
  expect_failure("query owners", "--name owners");
  expect_failure("query SELECT path FROM files", "the whole statement in quotes");
  expect_failure("query 'SELECT * FROM nope'", "`assay manual views`");
  expect_failure("query 'SELECT * FROM files WHERE role = \"test\"'", "'single quotes'");
  EXPECT_THAT(space.assay("report -o ../r.html").err, HasSubstr("add --format html"));
  EXPECT_EQ(space.assay("report -o ../r.html --format text").err, "");
}

TEST_F(Commands, TheOutputNeverOverwritesTheIndex) {
  ASSERT_EQ(space.assay("scan").status, 0);
  expect_failure("report --output ../index.db", "would overwrite the index");
  EXPECT_EQ(space.assay("report").status, 0);
}

TEST_F(Commands, ExplainNeedsNoScan) {
  EXPECT_THAT(space.assay("explain layer-violation").out, HasSubstr("Remedy:"));
  space.write("core/README.md", "```assay\nfunctions = ['Run']\n```\n");
  ASSERT_EQ(space.assay("conform core").status, 0);
  EXPECT_THAT(space.assay("explain layer-violation").out, HasSubstr("Remedy:"));
}

TEST_F(Commands, ModuleMapsKeepOddNamesAsText) {
  space.write("__init__/a.cc", "int a;\n");
  space.write("1. \"op_host\"/b.cc", "int b;\n");
  const std::string page = space.assay("scan --format markdown").out;
  EXPECT_THAT(page, HasSubstr(R"(["#95;#95;init#95;#95;"])"));
  EXPECT_THAT(page, HasSubstr(R"(["1#46;#32;#34;op_host#34;"])"));
  const std::string graph = space.assay("report --format dot").out;
  EXPECT_THAT(graph, HasSubstr(R"("1. \"op_host\"" [label)"));
  EXPECT_THAT(graph, HasSubstr(R"("core" -> "app" [label=" 1 across a layer ", color=red)"));
}

TEST_F(Commands, QueriesCannotWriteOrGrowWithoutBound) {
  ASSERT_EQ(space.assay("scan").status, 0);
  for (const char* sql :
       {"DELETE FROM file", "CREATE TEMP TABLE t (a)", "ATTACH '../other.db' AS other",
        "PRAGMA query_only = OFF", "VACUUM INTO '../other.db'"}) {
    expect_failure("query " + shell_quote(sql), "read-only");
  }
  EXPECT_NE(space.shell("test -e ../other.db").status, 0);
  expect_failure("query 'SELECT zeroblob(1000000000)'", "too big");
}

TEST_F(Commands, BrokenSettingsNameTheirFileAndLine) {
  const auto expect_refused = [&](const std::string& text, const std::string& cause) {
    space.write("assay.toml", text);
    expect_failure("scan", cause);
  };
  expect_refused("\n[Weights]\n", "assay.toml:2: unknown key 'Weights'; did you mean 'weights'?");
  expect_refused("layers = [\n", "assay.toml:1:");
  expect_refused("[roles]\nlayers = ['core']\n", "write it above the first [table]");
  expect_refused("\n" + replace_all(std::string(300'000, '.'), ".", "a.'b'.") + "c = 1\n",
                 "assay.toml:2: a key has more than 16 parts");
  expect_refused("[weights]\ndocs = 'high'\n", "assay.toml:2: 'docs' takes a number");
  expect_refused("[weights]\nspeed = 1\n", "assay.toml:2: unknown dimension 'speed'");
  expect_refused("[[suppress]]\nrule = 'header-cycle'\n",
                 "assay.toml:1: 'suppress[].reason' is missing");
  expect_refused("[rules.nope]\nenabled = false\n", "unknown rule 'nope'");
  expect_refused("[rules.hub-header]\nmin_reech = 1\n", "assay.toml:2: unknown key 'min_reech'");
  space.write("audit/mine.sql",
              "-- id: mine\n-- dimension: docs\n-- severity: note\n-- reason: a\n-- remedy: "
              "b\nSELECT nope FROM files;\n");
  expect_refused("rule_folders = 'audit'\n", "audit/mine.sql:6: SQL error: no such column: nope");
  const std::string head =
      "-- id: mine\n-- dimension: docs\n-- severity: note\n-- reason: a\n-- remedy: b\n";
  space.write("audit/mine.sql", head + "INCLUDE shaders;\r\nSELECT nope FROM scratch.shaders;\n");
  expect_refused("rule_folders = 'audit'\n", "audit/mine.sql:7: SQL error: no such column: nope");
  space.write("audit/mine.sql", head + "INCLUDE nope;\n");
  expect_refused("rule_folders = 'audit'\n", "audit/mine.sql:6: there is no shared SQL 'nope'");
}

TEST_F(Commands, SettingsAsWindowsSavesThemGiveTheSameResult) {
  space.write("assay.toml", "\xEF\xBB\xBF\r\nlayers = ['core/', 'app/']\r\n");
  ASSERT_EQ(space.assay("scan").status, 0);
  EXPECT_EQ(space.query("SELECT path FROM layer_violations"), "core/engine.cc\n");
}

TEST_F(Commands, ARulePastALimitIsUnavailableAndTheScanGoesOn) {
  space.write("assay.toml", "rule_folders = 'audit'\n");
  space.write("audit/mine.sql",
              "-- id: mine\n-- dimension: docs\n-- severity: note\n-- reason: a\n-- remedy: b\n"
              "SELECT path, 1 AS line, 'a' AS symbol, zeroblob(1e9) AS message FROM files;\n"
              "SELECT 1 AS size;\n");
  const CommandResult result = space.assay("scan");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.err, HasSubstr("the rule mine is unavailable: the query was stopped"));
  EXPECT_THAT(result.out, HasSubstr("the query was stopped"));
  EXPECT_EQ(space.query("SELECT outcome, findings FROM rule_results WHERE rule = 'mine'"),
            "unavailable|0\n");
}

TEST_F(Commands, ALayerThatMatchesNoFileIsNamed) {
  space.write("assay.toml", "layers = ['cor', 'app']\n");
  EXPECT_THAT(space.assay("scan").out, HasSubstr("assay.toml:1: 'cor' matches no file"));
}

TEST_F(Commands, FailUnderGatesOnTheTotal) {
  EXPECT_EQ(space.assay("scan --fail-under 0").status, 0);
  const CommandResult result = space.assay("scan --fail-under 10");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("is under 10"));
}

TEST_F(Commands, TextFromTheRepositoryStaysText) {
  space.write("core/\x1b[31m=cmd|<b>.cc", "#include \"app/window.h\"\n// \xB2\xE2\xCA\xD4\n");
  space.commit("=1+1 \x1b]0;title\x07");
  EXPECT_THAT(space.assay("scan").out, Not(HasSubstr("\x1b")));
  EXPECT_THAT(space.assay("explain layer-violation").out, HasSubstr("core/\\x1b[31m"));
  EXPECT_THAT(space.assay("query 'SELECT subject FROM commits'").out,
              HasSubstr("\\x1b]0;title\\x07"));
  EXPECT_THAT(space.assay("query 'SELECT subject FROM commits' --format csv").out,
              HasSubstr("'=1+1"));
  EXPECT_THAT(space.assay("query 'SELECT path FROM files' --format markdown").out,
              HasSubstr("cmd\\|&lt;b"));
  EXPECT_TRUE(nlohmann::json::accept(space.assay("report --format json").out));
  EXPECT_EQ(space.assay("query \"SELECT -1 AS n, x'ff' AS bytes, NULL AS none\" --format json").out,
            "[\n  {\"n\": -1, \"bytes\": \"\uFFFD\", \"none\": null}\n]\n");
}

TEST_F(Commands, TheReferencePagesAreCurrent) {
  const auto expect_current = [&](const std::string& arguments, const std::string& page) {
    const CommandResult result = space.shell("assay manual " + arguments);
    EXPECT_TRUE(result.out == read_file(source_path("docs/" + page + ".md")))
        << result.err << "docs/" << page << ".md is out of date; run scripts/manual";
    return result.out;
  };
  for (const std::string page : {"rules", "measures", "settings", "queries"})
    expect_current(page, page);
  const std::string contents = expect_current("views contents", "views");
  const std::string whole = space.shell("assay manual views").out;
  size_t covered = whole.find("\n## ");
  for (const auto& file : std::filesystem::directory_iterator(source_path("docs/views"))) {
    const std::string topic = file.path().stem();
    EXPECT_THAT(contents, HasSubstr("(views/" + topic + ".md)"));
    const std::string page = expect_current("views " + topic, "views/" + topic);
    covered += page.size() - page.find("\n## ");
  }
  EXPECT_EQ(covered, whole.size()) << "a topic has no page; run scripts/manual";
  EXPECT_THAT(space.shell("assay manual views nope").err, HasSubstr("no topic 'nope'"));
}

}  // namespace
}  // namespace assay::testing
