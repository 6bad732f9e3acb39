// The arithmetic, and what must and must not move a score.

#include "score/scoring.h"

#include <map>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "harness/workspace.h"
#include "support/text.h"

namespace assay::testing {
namespace {

using Scores = std::map<std::string, std::optional<double>>;

TEST(Scoring, TheBenchmarksMarksScoreNineSevenAndFive) {
  const score::DimensionPolicy dimension{.burdens = {0.1, 0.3, 0.6}};
  for (const auto& [burden, expected] :
       {std::pair{0.0, 10.0}, {0.1, 9}, {0.2, 8}, {0.3, 7}, {0.6, 5}, {0.8, 2.5}, {1, 0}}) {
    EXPECT_NEAR(dimension.score_of(burden), expected, 1e-9) << burden;
  }
}

TEST(Scoring, WhatWasNotMeasuredIsNeitherAPassNorZero) {
  const score::Policy policy({});
  const rules::Rule rule{
      .id = "made-up", .dimension = "docs", .severity = "warning", .status = "scored"};
  const score::Measure at_half{
      .rule = &rule, .amount = policy.half_rate_of(rule) * 1000, .population = 1000};
  const score::Scores scores = score::compute_scores(
      {at_half, {.rule = &rule}, {.rule = &rule, .is_available = false}}, policy);
  const score::DimensionScore& docs = scores.dimensions.back();
  EXPECT_NEAR(docs.burden.value_or(-1), 0.5, 1e-9);
  EXPECT_NEAR(docs.coverage, 1.0 / 3, 1e-9);
  EXPECT_EQ(docs.effective_weight, 1);
  EXPECT_EQ(scores.total, docs.score);
  EXPECT_FALSE(scores.dimensions.front().score);
  EXPECT_NEAR(scores.rules.front().gain, 10 - docs.score.value_or(0), 1e-9);
}

/// A project with something for every dimension to measure, and a few faults.
class ScoredProject : public ::testing::Test {
 protected:
  ScoredProject() {
    space.write("README.md", "# Demo\n\nSee [the licence](LICENSE).\n");
    space.write("LICENSE",
                "MIT License\n\nPermission is hereby granted, free of charge, to any person\n");
    space.write("CMakeLists.txt", kBuild);
    add_component("Alpha");
  }

  void add_component(const std::string& name) const {
    const std::string folder = to_lower(name);
    for (int i = 0; i < 8; ++i) {
      const std::string type = fmt::format("{}Part{}", name, i);
      const std::string header = fmt::format("{}/part{}.h", folder, i);
      space.write(
          "src/" + header,
          fmt::format("#pragma once\n/// A part.\nclass {0} {{\n public:\n  virtual ~{0}();\n"
                      "  /// \\param {1} How many.\n  virtual int Size(int count);\n}};\n",
                      type, i == 0 ? "n" : "count"));
      space.write(
          fmt::format("src/{}/part{}.cc", folder, i),
          fmt::format(
              "#include \"{0}\"\nint {1}::Size(int count) {{\n  return count + {2};\n}}\n{3}",
              header, type, i, i == 1 ? "#if 0\nint Old() {\n  return 1;\n}\n#endif\n" : ""));
      space.write(fmt::format("tests/{}/part{}_test.cc", folder, i),
                  fmt::format("#include <gtest/gtest.h>\n#include \"{0}\"\nTEST({1}Test, "
                              "{2}Counts) {{\n  EXPECT_EQ({1}().Size(0), {3});\n}}\n",
                              header, type, i == 2 ? "DISABLED_" : "", i));
    }
    space.write("src/" + folder + "/README.md", "# " + name + "\n");
  }

  Scores scan() const {
    const CommandResult result = space.assay("scan");
    EXPECT_EQ(result.status, 0) << result.err;
    Scores scores;
    const std::string rows = space.query(
        "SELECT dimension, score FROM scores UNION ALL SELECT 'total', score FROM revisions WHERE "
        "is_shown");
    for (const std::string_view row : split_lines(rows)) {
      const auto cells = split(row, '|');
      scores[std::string(cells[0])] =
          cells[1] == "NULL" ? std::nullopt : std::optional(std::stod(std::string(cells[1])));
    }
    return scores;
  }

  static constexpr const char* kBuild =
      "project(demo)\nfind_package(ZLIB 1.2 REQUIRED)\n"
      "FetchContent_Declare(fmt GIT_REPOSITORY https://example.org/fmtlib/fmt.git\n"
      "  GIT_TAG 0123456789abcdef0123456789abcdef01234567)\n"
      "file(GLOB_RECURSE sources src/*.cc tests/*.cc)\nadd_executable(demo ${sources})\n";

  Workspace space;
};

TEST_F(ScoredProject, PlantingADimensionsFaultsLowersIt) {
  const std::vector<std::array<std::string, 3>> plants = {
      {"architecture", "src/alpha/loop.h", "#include \"alpha/part3.h\"\n"},
      {"abstraction", "src/alpha/shape.h",
       "struct Shape { virtual int Area(); };\nstruct Box : Shape { int Area() override; };\n"},
      {"quality", "src/alpha/wide.cc",
       "int Wide(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k) {\n"
       "  return a;\n}\n#if 0\nint Older() {\n  return 2;\n}\nint Oldest() {\n  return "
       "3;\n}\n#endif\n"},
      {"tests", "tests/alpha/idle_test.cc",
       "#include <gtest/gtest.h>\nTEST(Idle, DISABLED_One) { EXPECT_TRUE(One()); }\n"
       "TEST(Idle, DISABLED_Two) { EXPECT_TRUE(Two()); }\n"},
      {"dependencies", "CMakeLists.txt",
       std::string(kBuild) + "ExternalProject_Add(zip URL http://example.org/zip-1.0.tar.gz)\n"},
      {"docs", "docs/guide.md", "# Guide\n\nSee [the design](design.md).\n"}};
  space.write("src/alpha/part3.h",
              "#pragma once\n#include \"alpha/loop.h\"\nclass AlphaPart3 {};\n");
  space.write("src/alpha/loop.h", "#pragma once\n");
  Scores before = scan();
  for (const auto& [dimension, path, content] : plants) {
    space.write(path, content);
    const Scores after = scan();
    ASSERT_TRUE(after.at(dimension)) << dimension;
    EXPECT_LT(after.at(dimension), before.at(dimension)) << dimension;
    before = after;
  }
}

TEST_F(ScoredProject, GeneratedAndVendoredCodeMoveNothingButDependencies) {
  Scores before = scan();
  std::string faulty =
      "#include \"alpha/part0.h\"\nint g_count;\nstruct Base { virtual void Run(); };\nstruct Leaf "
      ": Base {};\n"
      "#if 0\nint Old() { return 1; }\n#endif\n/// \\param wrong Lies.\nint tangled_one(int a) {\n";
  for (int i = 0; i < 200; ++i) faulty += fmt::format("  if (a == {0}) g_count += {0};\n", i);
  faulty += "}\n";
  for (int i = 0; i < 30; ++i) {
    space.write(fmt::format("src/alpha/table{}.h", i),
                "// Generated by a tool. DO NOT EDIT.\n" + faulty);
    space.write(fmt::format("third_party/zip/zip{}.cc", i), faulty);
  }
  space.write("third_party/zip/README.md", "[gone](gone.md)\n");
  space.write("third_party/zip/zip_test.cc", "TEST(Zip, DISABLED_Idle) {}\n");
  Scores after = scan();
  for (const char* moved : {"dependencies", "total"}) {
    before.erase(moved);
    after.erase(moved);
  }
  EXPECT_EQ(after, before);
}

TEST_F(ScoredProject, TwiceAsMuchCodeOfTheSameQualityScoresTheSame) {
  const double once = scan().at("total").value_or(10);
  EXPECT_LT(once, 9.5) << "with no faults the comparison would prove nothing";
  add_component("Beta");
  EXPECT_NEAR(scan().at("total").value_or(-1), once, 0.2);
}

}  // namespace
}  // namespace assay::testing
