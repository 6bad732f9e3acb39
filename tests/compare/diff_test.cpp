#include <algorithm>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "compare/trend.h"
#include "harness/workspace.h"
#include "report/sarif_log.h"
#include "support/text.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kPolicy = "rule_folders = ['rules']\nmodules = ['src/*']\n";
constexpr const char* kRule = R"(-- id: secret-include
-- dimension: architecture
-- severity: error
-- reason: It is secret.
-- remedy: Do without.
SELECT path, line, spelling AS symbol, 'a secret header' AS message FROM includes
WHERE spelling LIKE '%secret%';
SELECT module, count(*) AS size FROM files WHERE code_lines GROUP BY module;
)";
constexpr const char* kInclude = "#include \"src/core/old/secret.h\"\n";

std::string long_function(const std::string& name, int statements) {
  std::string text = fmt::format("int {}(int a) {{\n", name);
  for (int i = 0; i < statements; ++i) text += fmt::format("  a = Step{}{}(a);\n", name, i);
  return text + "  return a;\n}\n";
}

class Diff : public ::testing::Test, public Workspace {
 protected:
  Diff() {
    write("assay.toml", kPolicy);
    write("rules/secret-include.sql", kRule);
    write("src/core/old/secret.h", "#pragma once\nint Secret();\n");
    write("src/app/a.cc", kInclude + long_function("Run", 200));
    write("src/io/b.cc", "int Read() { return 1; }\n");
    commit("Add the parts");
    git("tag base");
  }

  /// Runs a command for its JSON, and gives `columns` for each item of the array at `path`.
  std::string list(const std::string& command, const std::string& path, const std::string& columns,
                   const std::string& condition = "1") const {
    const CommandResult result = assay(command);
    EXPECT_EQ(result.status, 0) << result.err;
    return query(
        fmt::format("SELECT {} FROM (SELECT value AS v FROM json_each('{}', '$.{}')) WHERE {}",
                    columns, replace_all(result.out, "'", "''"), path, condition));
  }

  std::string secrets(const std::string& array, const std::string& range = "base HEAD") const {
    return list("diff --format json " + range, array,
                "v->>'path', v->>'line', v->>'commit_subject'", "v->>'rule' = 'secret-include'");
  }
};

TEST_F(Diff, NamesTheCommitOfANewFindingAndFailsTheGate) {
  write("src/io/b.cc", std::string(kInclude) + "int Read() { return 1; }\n");
  commit("Read the secret");
  write("src/io/b.cc", std::string(kInclude) + "int Read() { return 2; }\n");
  commit("Return two");
  EXPECT_EQ(secrets("new"), "src/io/b.cc|1|Read the secret\n");
  EXPECT_EQ(secrets("fixed", "HEAD base"), "src/io/b.cc|1|NULL\n");
  EXPECT_EQ(list("diff base --format json", "module_edges", "v->>'source', v->>'target'"),
            "src/io|src/core\n");

  const CommandResult gated = assay("diff base HEAD --fail-on new:error");
  EXPECT_EQ(gated.status, 1);
  EXPECT_THAT(gated.err, HasSubstr("new error at src/io/b.cc:1 src/core/old/secret.h"));
  EXPECT_EQ(assay("diff base HEAD --max-drop 0").status, 1);
  EXPECT_EQ(assay("diff base HEAD --max-drop 10").status, 0);
  EXPECT_EQ(assay("diff HEAD base --fail-on new:error --max-drop 0").status, 0);
}

TEST_F(Diff, DoesNotBlameAFindingOnTheCommitThatFormattedIt) {
  write("src/io/b.cc", "#  include \"secret.h\"\n");
  commit("Read the secret");
  write("src/io/b.cc", "#include \"secret.h\"\n");
  commit("Run clang-format");
  EXPECT_EQ(secrets("new"), "src/io/b.cc|1|NULL\n");
}

TEST_F(Diff, MovesRenamesAndShiftsChangeNothing) {
  git("mv src/core/old src/core/new && git mv src/core/new/secret.h src/core/new/top_secret.h");
  git("rm -q src/app/a.cc");
  write("src/app/main/run.cc", "// Runs.\n\n#  include \"src/core/new/top_secret.h\"\n\n" +
                                   replace_all(long_function("Run", 200), "int a)", "int a )"));
  commit("Move things");
  EXPECT_THAT(assay("diff base HEAD").out, HasSubstr("0 new, 0 fixed"));
}

TEST_F(Diff, AFunctionKeepsItsFindingInAnotherFileAndWorsensWhenItGrows) {
  write("src/app/a.cc", kInclude);
  write("src/io/b.cc", "int Read() { return 1; }\n" + long_function("Run", 230));
  commit("Move and grow Run");
  const std::string command = "diff base HEAD --format json";
  const std::string is_length = "v->>'rule' = 'long-function'";
  EXPECT_EQ(list(command, "new", "v", is_length), "");
  EXPECT_EQ(list(command, "worse", "v->>'path', v->>'symbol'", is_length), "src/io/b.cc|Run\n");
}

TEST_F(Diff, ASecondFindingOfOneIdentityIsReportedWhereItWasAdded) {
  write("src/app/a.cc", kInclude + std::string("int first;\n") + long_function("Run", 200));
  commit("Add a variable");
  write("src/app/a.cc",
        kInclude + std::string("int first;\n") + kInclude + long_function("Run", 200));
  commit("Include it below");
  EXPECT_EQ(secrets("new"), "src/app/a.cc|3|Include it below\n");
  write("src/app/a.cc", std::string("int first;\n") + kInclude + long_function("Run", 200));
  commit("Drop the upper one");
  EXPECT_EQ(secrets("fixed", "HEAD~1 HEAD"), "src/app/a.cc|1|NULL\n");
}

TEST_F(Diff, AChangeCannotExcuseItselfAndItsSuppressionsAreListed) {
  write("assay.toml",
        std::string(kPolicy) + "[[suppress]]\nrule = 'secret-include'\nreason = 'Fine'\n");
  write("src/io/b.cc", kInclude);
  write("src/io/c.cc", std::string("// assay: ignore secret-include -- Agreed\n") + kInclude);
  commit("Excuse it");
  EXPECT_EQ(secrets("new"), "src/io/b.cc|1|Excuse it\n");
  EXPECT_EQ(secrets("newly_suppressed"), "src/io/c.cc|2|NULL\n");
  EXPECT_EQ(list("diff base HEAD --format json", "new_suppressions", "v->>'what', v->>'reason'"),
            "rule secret-include|Fine\n");
}

TEST_F(Diff, AgeAndCommitMessagesNeverGate) {
  write("src/io/b.cc", "// TODO: check for errors\nint Read() { return 1; }\n");
  commit("Note a gap");
  write("src/io/b.cc", "// TODO: check for errors\nint Read() { return 2; }\n");
  commit("fix bug", "2029-01-01");
  const CommandResult result = assay("diff HEAD~1 HEAD --fail-on new --max-drop 0");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.out, HasSubstr("vague-commit-message 0 → 1"));
}

TEST_F(Diff, ThreeDotsStartFromTheMergeBaseAlsoInAShallowClone) {
  commit("Mark the fork");
  git("checkout -q -b topic");
  write("src/io/b.cc", kInclude);
  commit("Read the secret");
  git("checkout -q main");
  write("src/app/a.cc", long_function("Run", 200));
  commit("Do without the secret");
  EXPECT_EQ(secrets("new", "main...topic"), "src/io/b.cc|1|Read the secret\n");
  EXPECT_EQ(secrets("fixed", "main...topic"), "");

  const std::string clone = "clone -q --no-single-branch " + shell_quote("file://" + tree());
  git(clone + " --depth 2 ../two");
  EXPECT_EQ(secrets("new", "--repo ../two main...origin/topic"), "src/io/b.cc|1|Read the secret\n");
  git(clone + " --depth 1 --no-tags ../one");
  EXPECT_EQ(secrets("new", "--repo ../one main origin/topic"),
            "src/app/a.cc|1|NULL\nsrc/io/b.cc|1|NULL\n");
  EXPECT_THAT(assay("diff --repo ../one main...origin/topic").err, HasSubstr("no common ancestor"));
}

TEST_F(Diff, SeesUncommittedChanges) {
  write("src/io/new.cc", kInclude);
  EXPECT_EQ(secrets("new", "--worktree"), "src/io/new.cc|1|NULL\n");
}

TEST_F(Diff, ListsKernelsAndDependencies) {
  const auto declare = [](const std::string& name, const std::string& tag) {
    return fmt::format(
        "FetchContent_Declare({0} GIT_REPOSITORY https://example.org/x/{0}.git GIT_TAG {1})\n",
        name, tag);
  };
  const std::string macro = "#include \"paddle/phi/core/kernel_registry.h\"\n";
  const auto kernel = [](const char* name, const char* backend, const char* dtypes) {
    return fmt::format("PD_REGISTER_KERNEL({}, {}, ALL_LAYOUT, Run, {}) {{}}\n", name, backend,
                       dtypes);
  };
  write("CMakeLists.txt", declare("aa", "v1.0") + declare("bb", "v2.0") + declare("cc", "v3.0"));
  write("src/io/k.cc",
        macro + kernel("add", "CPU", "float, double") + kernel("add", "XPU", "float"));
  commit("Add kernels");
  write("CMakeLists.txt", declare("aa", "v1.1") + declare("bb", "master") + declare("dd", "v4.0"));
  write("src/io/k.cc", macro + kernel("add", "CPU", "float") + kernel("mul", "CPU", "float"));
  commit("Change kernels");
  const std::string command = "diff HEAD~1 HEAD --format json";
  EXPECT_EQ(list(command, "dependencies", "v->>'name', v->>'change', v->>'after'"),
            "aa|bumped|tag v1.1\nbb|unpinned|branch master\ncc|removed|NULL\ndd|added|tag v4.0\n");
  EXPECT_EQ(
      list(command, "registrations", "v->>'change', v->>'name', lower(v->'backends'), v->'dtypes'"),
      "lost|add|[\"xpu\"]|[]\nlost|add|[\"cpu\"]|[\"double\"]\ngained|mul|[\"cpu\"]|[]\n");
}

TEST_F(Diff, SarifHasBaselineStatesAndMarkdownKeepsTextInert) {
  write("src/io/a b.cc", "#include \"secret<img src=x>.h\"\n");
  commit("<b>@all</b>");
  EXPECT_EQ(list("diff base HEAD --format sarif", "runs[0].results",
                 "v->>'baselineState', v->>'$.locations[0].physicalLocation.artifactLocation.uri'",
                 "v->>'ruleId' = 'secret-include'"),
            "new|src/io/a%20b.cc\nunchanged|src/app/a.cc\n");
  EXPECT_EQ(list("scan --format sarif", "runs[0].tool.driver.rules", "v->>'$.help.text'",
                 "v->>'id' = 'secret-include'"),
            "It is secret.\n\nDo without.\n");
  EXPECT_THAT(assay("diff base HEAD --format markdown").out,
              ::testing::AllOf(HasSubstr("`src/io/a b.cc:1`"), Not(HasSubstr("<b>"))));
}

TEST_F(Diff, RefusesWhatItCannotDo) {
  for (const char* command : {"diff", "diff base nowhere", "diff base HEAD --fail-on old",
                              "diff base HEAD --max-drop=-1", "trend", "trend --tags 'v9*'"}) {
    const CommandResult result = assay(command);
    EXPECT_EQ(result.status, 2) << command;
    EXPECT_THAT(result.err, HasSubstr("assay: ")) << command;
  }
}

TEST_F(Diff, TrendIsInVersionOrderAndShowsWhatDoesNotApply) {
  git("tag v1.9");
  write("src/api/c.cc", kInclude);
  commit("Add the API", "2020-02-01");
  git("tag v1.10-rc1");
  write("src/api/c.cc", "#include <vector>\n");
  write("assay.toml", std::string(kPolicy) + "[[forbid]]\nfrom = 'src/api'\nto = 'src/core'\n");
  commit("Forbid it", "2020-03-01");
  git("tag v1.10");
  EXPECT_EQ(list("trend --tags 'v1.*' --format json", "releases",
                 "v->>'label', v->'measures'->>'includes src/api → src/core'"),
            "v1.9|NULL\nv1.10-rc1|1.0\nv1.10|0.0\n");
  EXPECT_THAT(assay("trend v1.10 v1.9 v1.10-rc1").out, HasSubstr("·█▁"));
  EXPECT_THAT(assay("trend v1.9 --format csv").out, HasSubstr("label,revision,date,total,"));
  EXPECT_EQ(query("SELECT label, count(*) FROM all_findings WHERE rule = 'secret-include'"
                  " GROUP BY revision ORDER BY label"),
            "v1.10|1\nv1.10-rc1|2\nv1.9|1\n");
  EXPECT_EQ(query("SELECT count(*) FROM all_scores"), "18\n");
}

TEST_F(Diff, FollowsTheCellsOfAGuessedTable) {
  const auto backend = [&](const std::string& name, const std::string& arms) {
    write("src/" + name + "/run.cc", "bool supports(Op op) { switch (op) {" + arms + "} }\n");
  };
  const std::string both = "case Op::kAdd: case Op::kMul: return true;";
  for (const char* name : {"cpu", "cuda", "metal"}) backend(name, both);
  commit("Add backends", "2020-02-01");
  git("tag v1");
  backend("cpu", "case Op::kTop:" + both);
  backend("cuda", "case Op::kTop: case Op::kAdd: return true;");
  backend("metal", "case Op::kAdd: return Fits(); default: return true;");
  commit("Change them", "2020-03-01");
  git("tag v2");
  EXPECT_EQ(
      list("diff v1 v2 --format json", "registrations", "v->>'change', v->>'name', v->'backends'"),
      "lost|kMul|[\"CUDA\"]\ngained|kTop|[\"CPU\",\"CUDA\"]\n");
  EXPECT_THAT(assay("diff v1 v2").out, HasSubstr("Metal was not read whole in HEAD"));
  EXPECT_EQ(list("trend v1 v2 --format json", "releases",
                 "v->'measures'->>'cells gained', v->'measures'->>'cells lost', "
                 "v->'measures'->>'operators gained'"),
            "NULL|NULL|NULL\n2.0|1.0|1.0\n");
}

TEST(Versions, PreReleasesComeFirst) {
  const std::vector<std::string> ordered = {"v1.9",   "v2.0.0-alpha0", "v2.0.0-rc2", "v2.0.0-rc10",
                                            "v2.0.0", "v2.0.0.post1",  "v2.0.1",     "v10.0"};
  std::vector<std::string> names(ordered.rbegin(), ordered.rend());
  std::ranges::sort(names, compare::precedes_in_version);
  EXPECT_EQ(names, ordered);
}

TEST(Sarif, CutsToEitherLimitAndSaysSo) {
  report::SarifRun run{.category = "test"};
  for (int i = 0; i < 1000; ++i) {
    run.results.push_back({"rule", "note", "a.cc", i, "A", "text", hex_digest(std::to_string(i))});
  }
  EXPECT_THAT(report::write_sarif(run), Not(HasSubstr("were cut")));
  EXPECT_THAT(report::write_sarif(run, {.results = 990}), HasSubstr("10 of 1000 results were cut"));
  EXPECT_THAT(report::write_sarif(run, {.gzipped_bytes = 5000}), HasSubstr("results were cut"));
}

}  // namespace
}  // namespace assay::testing
