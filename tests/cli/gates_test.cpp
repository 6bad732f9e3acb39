// Missing or unread input never gives a pass, a score or a new finding.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "harness/workspace.h"
#include "support/text.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::string fetching(const std::string& tag) {
  return "FetchContent_Declare(fmt GIT_REPOSITORY https://example.org/x/fmt.git GIT_TAG " + tag +
         ")\n";
}

std::string in_utf16(const std::string& text) {
  std::string wide = "\xFF\xFE";
  for (const char letter : text) wide.append({letter, '\0'});
  return wide;
}

class Gate : public ::testing::Test, public Workspace {
 protected:
  Gate() {
    write("assay.toml", "layers = ['core', 'util']\n");
    write("CMakeLists.txt", fetching("main"));
    write("util/text.h", "#pragma once\nint Trim();\n");
    write("core/engine.cc", "#include \"util/text.h\"\nint Run() { return 1; }\n");
    commit("Add the engine");
  }

  CommandResult expect(const std::string& arguments, int status, const std::string& message) const {
    CommandResult result = assay(arguments);
    EXPECT_EQ(result.status, status) << arguments << '\n' << result.err;
    EXPECT_THAT(result.err, HasSubstr(message)) << arguments;
    return result;
  }

  void clone(const std::string& options) const {
    git("config uploadpack.allowFilter true");
    git("clone -q " + options + " " + shell_quote("file://" + tree()) + " ../clone");
  }

  void run_advised_command(const std::string& message) const {
    const std::string command(split(message, '`').at(1));
    ASSERT_EQ(shell("cd ../clone && unset GIT_NO_LAZY_FETCH && " + command).status, 0) << command;
  }
};

TEST_F(Gate, ADiffInAPartialCloneNamesTheCommandThatFetchesBase) {
  write("core/engine.cc", "#include \"util/text.h\"\nint Run() { return 2; }\n");
  commit("Return two");
  clone("--filter=blob:none");
  const std::string diff = "diff --repo ../clone HEAD~1 HEAD --fail-on new";
  const CommandResult refused = expect(diff, 2, "BASE: this clone lacks core/engine.cc");
  EXPECT_EQ(refused.out, "");
  EXPECT_THAT(assay("trend --repo ../clone HEAD~1 HEAD").out, HasSubstr("Nothing was judged"));
  run_advised_command(refused.err);
  expect(diff, 0, "");
}

TEST_F(Gate, ASparsePartialCloneHasNoScoreUntilItsFilesAreFetched) {
  clone("--filter=blob:none --sparse");
  const CommandResult refused = expect("scan ../clone --fail-under 0", 1, "there is no score");
  EXPECT_EQ(query("SELECT score, (SELECT count(*) FROM findings) FROM revisions"), "NULL|0\n");
  EXPECT_THAT(expect("report", 0, "").out, HasSubstr("Nothing was judged"));
  expect("query 'SELECT * FROM symbols'", 0, "may be incomplete");
  expect("report --format cyclonedx", 0, "may be incomplete: this clone lacks");
  expect("query --name findings layer-violation", 2, "did not run");
  expect("conform ../clone --fail-on red", 2, "this clone lacks");
  run_advised_command(refused.err);
  expect("scan ../clone --fail-under 0", 0, "");
}

TEST_F(Gate, ACloneWithoutItsLargestBlobsKeepsItsScore) {
  write("third_party/x/x.h", std::string(5000, ' '));
  write("core/table.cc", std::string(6000, ' '));
  for (int i = 0; i < 200; ++i) write("util/" + std::to_string(i) + ".cc", "int a();\n");
  commit("Add many files");
  clone("--filter=blob:limit=4k --no-checkout");
  expect("scan ../clone --no-history --fail-under 0", 1, "this clone lacks core/table.cc;");
  EXPECT_EQ(query("SELECT count(score) FROM revisions"), "1\n");
}

TEST_F(Gate, AnEmptyValueIsRefused) {
  for (const char* arguments :
       {"diff '' HEAD --fail-on new", "diff HEAD '' --fail-on new", "diff ...HEAD --fail-on new",
        "diff HEAD HEAD --fail-on ''", "diff HEAD HEAD --max-drop ''", "scan --fail-under ''",
        "scan --rev ''", "scan --config ''", "conform --design '' --fail-on red"}) {
    expect(arguments, 2, "empty");
  }
  expect("conform --fail-on ''", 2, "--fail-on");
  expect("scan --fail-under nan", 2, "takes a number");
}

TEST_F(Gate, FailOnMayBeRepeatedAndTheStrictestCounts) {
  write("core/second.cc", "#include \"util/text.h\"\n");
  commit("Break a layer again");
  const auto once = expect("diff --fail-on new HEAD~1 HEAD", 1, "core/second.cc:1");
  EXPECT_EQ(assay("diff --fail-on new --fail-on new:error HEAD~1 HEAD").err, once.err);
  expect("diff HEAD~1 HEAD --fail-on new --fail-on new:grave", 2, "not 'new:grave'");
}

TEST_F(Gate, AFileThatAChangeMakesUnreadableFixesNothingAndPassesNoGate) {
  write("CMakeLists.txt", in_utf16(fetching("master")));
  commit("Save as UTF-16");
  const std::string named = "CMakeLists.txt was not read: UTF-16";
  EXPECT_THAT(expect("diff HEAD~1 HEAD --fail-on new", 1, named).out,
              ::testing::AllOf(HasSubstr("0 new, 0 fixed"), Not(HasSubstr("removed"))));
  expect("diff HEAD~1 HEAD --max-drop 10", 1, named);
  expect("diff HEAD~1 HEAD", 0, "");
  expect("scan --fail-under 0", 1, named);

  commit("Leave it alone");
  expect("diff HEAD~1 HEAD --fail-on new --max-drop 0", 0, "");

  write("CMakeLists.txt", fetching("main"));
  commit("Save as UTF-8");
  EXPECT_THAT(expect("diff HEAD~1 HEAD --fail-on new", 1, "BASE's " + named).out,
              HasSubstr("0 new"));
}

TEST_F(Gate, CodeThatAChangeHidesBehindAnOpenCommentPassesNoGate) {
  write("core/engine.cc", "int a;\n/* never closed\n#include \"util/text.h\"\n");
  commit("Open a comment");
  expect("diff HEAD~1 HEAD --fail-on new:error", 1, "core/engine.cc was read in part");
}

TEST_F(Gate, UnreadVendoredCodeAndDataStopNothing) {
  write("third_party/x/x.h", in_utf16("int x;\n"));
  write("core/logo.png", std::string("\0PNG", 4));
  commit("Add a library and a logo");
  expect("diff HEAD~1 HEAD --fail-on new:error", 0, "");
  expect("scan --fail-under 0", 0, "");
}

TEST_F(Gate, AnotherRepositorysIndexIsRefused) {
  ASSERT_EQ(assay("scan").status, 0);
  shell("git init -q ../b && cd ../b && echo 'int b;' >b.cc && git add . && git commit -qm b");
  for (const std::string command : {"report", "query 'SELECT 1'", "explain docs", "revisions"})
    expect(command + " --repo ../b", 2, "is another repository's");
  clone("");
  expect("report --repo ../clone", 0, "");
  ASSERT_EQ(assay("scan ../b").status, 0);
  EXPECT_THAT(assay("report --repo .").out, HasSubstr("core/engine.cc"));
}

TEST_F(Gate, ADiffInASubfolderNamesIt) {
  EXPECT_THAT(shell("cd core && assay diff --worktree").out, HasSubstr("the subfolder core"));
}

TEST_F(Gate, ReferencesFromTokensComeWithNoWarning) {
  ASSERT_EQ(assay("scan").status, 0);
  const CommandResult result = assay("query --name callers Trim");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.err, "");
}

TEST_F(Gate, ANamedQuerySaysWhenANameDoesNotExist) {
  ASSERT_EQ(assay("scan").status, 0);
  expect("query --name findings UNKNOWN", 2, "no rule or dimension 'UNKNOWN'");
  expect("query --name findings layer-violaton", 2, "did you mean layer-violation?");
  expect("query --name why-depends core utl", 2, "'utl'; did you mean util?");
  expect("query --name who-includes txt.h", 2, "did you mean util/text.h?");
  expect("query --name dependencies fnt", 2, "did you mean fmt?");
  expect("query --name tests-of Trin", 2, "did you mean Trim?");
  for (const std::string query : {"callers Trin", "callees Trin", "call-path Trim Trin"})
    expect("query --name " + query, 2, "no symbol 'Trin'; did you mean Trim?");
  for (const std::string query :
       {"kernel x", "backend-gaps x", "untested-kernels x", "backend-gaps family=x"})
    expect("query --name " + query, 2, "'x'");
  expect("query --name why-depends util/ core", 0, "");
  expect("query --name tests-of Trim", 0, "");
}

TEST_F(Gate, ARuleThatSearchesMegabytesForMegabytesIsStoppedAndPassesNoGate) {
  write("assay.toml", "rule_folders = 'audit'\n");
  write("audit/mine.sql",
        "-- id: mine\n-- dimension: docs\n-- severity: note\n-- reason: a\n-- remedy: b\n"
        "SELECT path, 1 AS line, 'a' AS symbol, 'b' AS message FROM files\n"
        "WHERE instr(hex(zeroblob(4000000)), hex(zeroblob(2000000)) || '1');\nSELECT 1 AS size;\n");
  commit("Add a rule");
  const std::string stopped = "stopped at its budget of work";
  expect("scan --fail-under 0", 1, "the rule mine did not finish: the query was " + stopped);
  expect("diff HEAD HEAD --fail-on new", 1, stopped);
  for (const std::string search :
       {"replace(a, b, '')", "rtrim(a, b)", "a LIKE '%' || c", "a GLOB '*' || c", "a REGEXP c"}) {
    expect("query \"SELECT " + search +
               " FROM (SELECT hex(zeroblob(4e6)) a, hex(zeroblob(2e6)) || 1 b,"
               " hex(zeroblob(2e4)) || 1 c)\"",
           2, stopped);
  }
}

}  // namespace
}  // namespace assay::testing
