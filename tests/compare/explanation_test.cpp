#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "assay/error.h"
#include "harness/workspace.h"
#include "report/changes/field_formats.h"
#include "report/changes/moves.h"
#include "support/text.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

std::string steps_function(const std::string& name, int branches, int statements) {
  std::string text = fmt::format("int {}(int a) {{\n", name);
  for (int i = 0; i < branches; ++i) text += fmt::format("  if (a == {0}) a = Pick{0}(a);\n", i);
  for (int i = 0; i < statements; ++i) text += fmt::format("  a = Step{}(a);\n", i);
  return text + "  return a;\n}\n";
}

class Explained : public ::testing::Test, public Workspace {
 protected:
  Explained() {
    for (int file = 0; file < 12; ++file) {
      std::string text;
      for (int i = 0; i < 100; ++i)
        text += fmt::format("int Get{0}x{1}() {{\n  return {0}{1};\n}}\n", file, i);
      write(fmt::format("src/plain{}.cc", file), text);
    }
    write("src/run.cc", steps_function("Old::Run", 30, 90));
    commit("Add the parts");
  }

  /// Runs `sql` with the command's JSON as the column `j` of `result`.
  std::string ask(const std::string& command, const std::string& sql) const {
    const CommandResult result = assay(command + " --no-history --format json");
    EXPECT_EQ(result.status, 0) << result.err;
    return query(
        fmt::format("WITH result(j) AS (SELECT '{}') {}", replace_all(result.out, "'", "''"), sql));
  }

  int gate(const std::string& condition) const {
    return assay("diff HEAD^ HEAD --no-history --fail-on " + condition).status;
  }
};

TEST_F(Explained, MeasuresAddUpToScoresAndFilesToMeasures) {
  git("mv src/plain0.cc src/renamed.cc");
  write("src/more.cc", steps_function("More", 0, 250));
  write("README.md", "# Parts\n\nSee [the code](src/run.cc).\n");
  commit("Add more");
  EXPECT_EQ(ask("diff HEAD^ HEAD", R"(
      SELECT abs(sum(value->>'total_points') - (j->>'$.head.score' - j->>'$.base.score')) < 1e-9,
             max(abs(value->>'points' - value->>'reweighting' -
                     (SELECT total(f.value->>'points') FROM json_each(m.value, '$.files') f))) < 1e-6
      FROM result, json_each(j, '$.moves') m)"),
            "1|1\n");
  EXPECT_EQ(ask("diff HEAD^ HEAD", R"(
      SELECT f.value->>'path', f.value->>'symbol', f.value->>'points' < 0
      FROM result, json_each(j, '$.moves') m, json_each(m.value, '$.files') f
      WHERE m.value->>'measure' = 'unwieldy-functions')"),
            "src/more.cc|More|1\n");
  for (const char* command :
       {"diff HEAD^ HEAD", "diff HEAD^ HEAD -f markdown", "diff HEAD^ HEAD -f sarif",
        "trend HEAD^ HEAD", "trend HEAD^ HEAD -f markdown"}) {
    EXPECT_THAT(assay(std::string(command) + " --no-history").out, HasSubstr("src/more.cc:1 More"))
        << command;
  }
  EXPECT_THAT(assay("trend HEAD^ HEAD --no-history -f csv").out, HasSubstr(",src/more.cc"));
}

TEST_F(Explained, OnlyAGrownValueIsWorse) {
  write("src/run.cc", steps_function("Old::Run", 30, 40));
  commit("Shorten it");
  write("src/run.cc", steps_function("Old::Run", 30, 45));
  commit("Add lines and no branch");
  EXPECT_EQ(gate("worse"), 0);
  write("src/run.cc", steps_function("Old::Run", 31, 40));
  commit("Add a branch in fewer lines");
  EXPECT_EQ(gate("worse"), 1);
  EXPECT_EQ(gate("new,worse:error"), 0);
}

TEST_F(Explained, AFunctionThatMovesToAnotherClassIsNotFixedButANamesakeIsNew) {
  const std::string counts =
      "SELECT key, json_array_length(value) FROM result, json_each(j)"
      " WHERE key IN ('new', 'fixed', 'worse')";
  write("src/run.cc", "int Other() { return 1; }\n");
  write("src/new.cc", "int Before() { return 1; }\n" + steps_function("New::Run", 30, 95));
  commit("Move Run");
  EXPECT_EQ(ask("diff HEAD^ HEAD", counts), "new|0\nfixed|0\nworse|1\n");
  write("src/new.cc", "int Before() { return 1; }\n");
  write("src/third.cc", replace_all(steps_function("Third::Run", 30, 95), "(a)", "(a, 3)"));
  commit("Write another Run");
  EXPECT_EQ(ask("diff HEAD^ HEAD", counts), "new|2\nfixed|2\nworse|0\n");
}

TEST_F(Explained, CompareScoresAllUnderOnePolicyAndJoinsTheirOperators) {
  const std::string profile =
      "[[registration]]\nmacro = 'REGISTER'\nkind = 'kernel'\narguments = ['name', 'backend']\n";
  write("assay.toml", profile);
  write("src/ops.cc", "REGISTER(batch_norm, CPU);\nREGISTER(abs, CPU);\n");
  commit("Add operators");
  write("../other/assay.toml", profile + "[weights]\nquality = 90\n");
  write("../other/src/ops.cc", "REGISTER(BatchNorm, GPU);\n" + steps_function("Run", 30, 4000));
  const std::string command = "compare . ../other";
  EXPECT_EQ(ask(command, R"(SELECT value->>'key', value->>'$.cells[0].names[0]',
      value->>'$.cells[1].devices[0]' FROM result, json_each(j, '$.operators'))"),
            "abs|abs|NULL\nbatchnorm|batch_norm|GPU\n");
  EXPECT_EQ(ask(command, R"(SELECT value->>'verdict' FROM result, json_each(j, '$.measures')
      WHERE value->>'id' IN ('unwieldy-functions', 'test-code') ORDER BY value->>'id')"),
            "no clear difference\ntree is ahead of other\n");
  EXPECT_EQ(query("SELECT count(*), count(DISTINCT policy) FROM revisions"), "2|1\n");
  EXPECT_THAT(assay(command + " --no-history").out, HasSubstr("other: the weights, rules and"));
  EXPECT_THAT(assay(command + " --no-history -f markdown").out,
              HasSubstr("| abs | abs: CPU | – |"));
  for (const char* paths : {"", ".", ". ../tree", ". ../nowhere"})
    EXPECT_EQ(assay(std::string("compare ") + paths).status, 2) << paths;
}

TEST(Contest, ALeadIsClearOnlyWhereTheIntervalsPart) {
  compare::Field field;
  for (const char* label : {"a", "b", "c"}) field.entrants.push_back({{.label = label}});
  const auto verdict = [&](const std::vector<compare::Bounds>& intervals) {
    compare::Contest contest;
    for (const compare::Bounds& bounds : intervals) contest.results.push_back({bounds.low, bounds});
    return report::describe_contest(field, contest);
  };
  EXPECT_EQ(verdict({{5, 6}, {6.01, 7}, {}}), "no clear difference");
  EXPECT_EQ(verdict({{5, 6}, {}, {}}), "not compared");
  EXPECT_EQ(verdict({{3, 4}, {5, 6}, {7, 8}}), "c is ahead of a, b; b is ahead of a");
  EXPECT_EQ(verdict({{3, 4}, {5, 7}, {6, 8}}), "b, c are ahead of a; else no clear difference");
}

TEST(Contest, AnEqualShareOfALargerPopulationIsNoLead) {
  compare::Contest contest;
  contest.results = {{9, {8.5, 9.5}, score::Sum{0, 900}}, {7.1, {7, 7.2}, score::Sum{0, 5}}};
  EXPECT_THAT(contest.behind(0), ::testing::IsEmpty());
  contest.results[1].sum = score::Sum{1, 5};
  EXPECT_THAT(contest.behind(0), ::testing::ElementsAre(1));
}

TEST(Explanation, RefusesTwoPoliciesAndRoundsItsPartsToTheirSum) {
  EXPECT_THROW(compare::explain_by_measures({.policy = "rules-0"}, {.policy = "measures-1"}),
               Error);
  const compare::Explanation thirds(3, {.after = {.id = "m"}, .total_points = 1.0 / 3});
  EXPECT_EQ(report::describe_total_move(thirds), "+1.000, made of m +0.334, m +0.333, m +0.333");
}

}  // namespace
}  // namespace assay::testing
