// What must and must not move a score.

#include <map>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "harness/workspace.h"
#include "support/text.h"

namespace assay::testing {
namespace {

using Scores = std::map<std::string, std::optional<double>>;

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

  double number(const std::string& sql) const { return std::stod(space.query(sql)); }

  static std::string long_function(const std::string& name) {
    std::string text = "int " + name + "(int a) {\n";
    for (int i = 0; i < 150; ++i) text += fmt::format("  if (a == {0}) a += {0};\n", i);
    return text + "  return a;\n}\n";
  }

  static constexpr const char* kBuild =
      "project(demo)\nfind_package(ZLIB 1.2 REQUIRED)\n"
      "FetchContent_Declare(fmt GIT_REPOSITORY https://example.org/fmtlib/fmt.git\n"
      "  GIT_TAG 0123456789abcdef0123456789abcdef01234567)\n"
      "FetchContent_Declare(re2 GIT_REPOSITORY https://example.org/re2.git GIT_TAG v1.0)\n"
      "file(GLOB_RECURSE sources src/*.cc tests/*.cc)\nadd_executable(demo ${sources})\n";

  Workspace space;
};

TEST_F(ScoredProject, PlantingADimensionsFaultsLowersIt) {
  const std::vector<std::array<std::string, 3>> plants = {
      {"architecture", "src/alpha/loop.h", "#include \"alpha/part3.h\"\n"},
      {"abstraction", "src/alpha/shape.h",
       "struct Shape { virtual int Area(); };\nstruct Box : Shape { int Area() override; };\n"},
      {"quality", "src/alpha/tangle.cc", long_function("Tangle")},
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

TEST_F(ScoredProject, AFloatingDependencyIsARiskAndRaisesNoMeasure) {
  scan();
  const std::string sql = "SELECT score FROM measures WHERE dimension = 'dependencies'";
  const std::string before = space.query(sql);
  space.write(
      "CMakeLists.txt",
      std::string(kBuild) +
          "FetchContent_Declare(zip GIT_REPOSITORY https://example.org/zip.git GIT_TAG main)\n"
          "FetchContent_Declare(tar URL http://example.org/tar-1.0.tar.gz)\n");
  scan();
  const std::string after = space.query(sql);
  EXPECT_NE(after, before);
  const auto old_scores = split_lines(before);
  for (size_t i = 0; const std::string_view score : split_lines(after))
    EXPECT_LE(std::stod(std::string(score)), std::stod(std::string(old_scores.at(i++))));
  EXPECT_EQ(space.query("SELECT rule, symbol FROM risks"),
            "unencrypted-download|tar\nfloating-dependency|zip\n");
  EXPECT_EQ(number("SELECT points_lost FROM rule_results WHERE rule = 'unencrypted-download'"), 0);
  for (const char* format : {"text", "markdown"}) {
    EXPECT_THAT(space.assay(std::string("report --format ") + format).out,
                ::testing::ContainsRegex("Risks, the most harmful first.*tar.*zip.*[Ff]ixes that"));
  }
}

TEST_F(ScoredProject, NoTestsAndNoCommentsCost) {
  const Scores before = scan();
  ASSERT_EQ(space.shell("rm -r tests && sed -i '/\\/\\/\\//d' src/alpha/*.h").status, 0);
  const Scores after = scan();
  EXPECT_GT(before.at("tests"), 5);
  EXPECT_LE(after.at("tests").value_or(10), 2);
  EXPECT_LE(after.at("docs").value_or(10), before.at("docs").value_or(0) - 1);
}

TEST_F(ScoredProject, FilesAddUpToMeasuresAndModulesAverageToTheWhole) {
  add_component("Beta");
  space.write("src/beta/tangle.cc", long_function("Tangle"));
  const double total = scan().at("total").value_or(-1);
  EXPECT_EQ(space.query("SELECT measure FROM measures m WHERE abs(amount - (SELECT total(amount)"
                        " FROM measure_files f WHERE f.measure = m.measure)) > 1e-6"),
            "");
  EXPECT_EQ(space.query("SELECT dimension FROM scores s WHERE NOT low <= score OR NOT score <= high"
                        " OR abs(score - (SELECT sum(weight * score) / sum(weight) FROM measures m"
                        " WHERE m.dimension = s.dimension AND m.score NOT NULL)) > 1e-6"),
            "");
  EXPECT_NEAR(number("SELECT sum(total * lines) / sum(lines) FROM module_scores"), total, 1e-6);
  const std::string quality = "SELECT score FROM module_scores WHERE dimension = 'quality'";
  EXPECT_GT(number(quality + " AND module = 'src/alpha'"),
            number(quality + " AND module = 'src/beta'") + 1);
  EXPECT_GT(number("SELECT high - low FROM scores WHERE dimension = 'quality'"), 1);
  for (const char* topic : {"explain quality", "explain unwieldy-functions"})
    EXPECT_THAT(space.assay(topic).out, ::testing::HasSubstr("src/beta/tangle.cc:1 Tangle  153"));
}

TEST_F(ScoredProject, SettingsAndSuppressionsDecideWhatAFindingCosts) {
  space.write("src/alpha/dead.cc", "#if 0\nint A();\nint B();\n#endif\nint C() { return 1; }\n");
  const auto amount = [&](const std::string& settings, const std::string& measure = "dead-code") {
    space.write("assay.toml", settings);
    scan();
    return number("SELECT amount FROM measures WHERE measure = '" + measure + "'");
  };
  const std::string policy = "SELECT policy FROM revisions WHERE is_shown";
  EXPECT_EQ(amount(""), 5);
  const std::string plain = space.query(policy);
  EXPECT_EQ(amount("[[suppress]]\npath = 'src/alpha/dead.cc'\nreason = 'kept'"), 3);
  EXPECT_EQ(space.query(policy), plain);
  EXPECT_EQ(amount("rules.disabled-code.weight = 4"), 10);
  EXPECT_NE(space.query(policy), plain);
  EXPECT_EQ(amount("rules.disabled-code.scored = false"), 0);
  EXPECT_EQ(amount("rules.disabled-code.half_rate = 0.5", "rule:disabled-code"), 5);
  EXPECT_EQ(number("SELECT amount FROM measures WHERE measure = 'dead-code'"), 0);
  space.write("assay.toml", "measures.dead-cod.weight = 1");
  EXPECT_THAT(space.assay("scan").err, ::testing::HasSubstr("unknown measure 'dead-cod'"));
}

TEST(Measures, CountInterfacesOpenStateHiddenNamesAndBlindIncludes) {
  const Workspace space;
  space.write("src/a/shape.h", R"(#pragma once
struct Shape { virtual ~Shape(); virtual int Area() = 0; };
struct Box : Shape { int Area() override; };
struct Disc : Shape { int Area() override; };
struct Unsafe { virtual int Area() = 0; };
struct One : Unsafe { int Area() override; };
struct Two : Unsafe { int Area() override; };
struct Record { int x; int y; };
class Open { public: int A(); int B(); int C(); int D(); int E(); int x; const int k; protected: int y; };
class Shut { public: int A(); int B(); int C(); int D(); int E(); private: int x; };
namespace detail { inline int Help() { return 1; } }
)");
  space.write("src/a/bare.h", "int Bare();\n");
  space.write("src/a/up.h", "int Up();\n");
  space.write("include/api.h", "int Api();\n");
  space.write("src/b/use.cc", R"(#include "a/shape.h"
#include "bare.h"
#include "../a/up.h"
#include "api.h"
static int Used() { return 1; }
static int Unused() { return 2; }
int Api() { return Used(); }
)");
  ASSERT_EQ(space.assay("scan").status, 0);
  EXPECT_EQ(space.query("SELECT measure, format('%d of %d', amount, population) FROM measures"
                        " WHERE measure IN ('blind-includes', 'hidden-names', 'open-state',"
                        " 'shared-interfaces') ORDER BY 1"),
            "blind-includes|2 of 4\nhidden-names|2 of 12\nopen-state|1 of 2\n"
            "shared-interfaces|1000 of 21\n");
}

TEST(Measures, CountNamespacesCopiedLinesAndTestData) {
  const Workspace space;
  space.write("src/api.h",
              "int Global();\nnamespace demo {\nint Outer();\nnamespace io { int Read(); }\n}\n");
  space.write("third_party/zip/zip.c", "int zip(void) {\n  return 0;\n}\n");
  space.write("docs/latest/page.dat", "no test's data\n");
  space.write("tests/cases/one.smt2", "(assert true)\n");
  const auto sums = [&](const std::string& measure) {
    EXPECT_EQ(space.assay("scan").status, 0);
    return space.query(
        "SELECT format('%g of %d', amount, population) FROM measures WHERE measure = '" + measure +
        "'");
  };
  EXPECT_EQ(sums("namespaced-names"), "1.5 of 3\n");
  EXPECT_EQ(sums("copied-lines"), "3 of 8\n");
  EXPECT_EQ(sums("test-code"), "0 of 5\n") << "nothing could read the data";
  std::string runner;
  for (int i = 0; i < 30; ++i) runner += fmt::format("assert run({})\n", i);
  space.write("tests/run.py", runner);
  EXPECT_EQ(sums("test-code"), "50 of 5\n");
}

TEST_F(ScoredProject, TheHistoryMovesNoScore) {
  space.commit("Start");
  space.write("docs/guide.md", "See `src/alpha/README.md` and [it](../src/alpha/README.md).\n");
  space.commit("Add a guide");
  space.git("rm -q src/alpha/README.md");
  space.commit("Remove a page");
  scan();
  const std::string with_history = space.query("SELECT * FROM measures");
  ASSERT_EQ(space.assay("scan --no-history").status, 0);
  EXPECT_EQ(space.query("SELECT * FROM measures"), with_history);
}

TEST_F(ScoredProject, ASmallTreeIsToldSoAndWhatIsMissing) {
  space.write("CMakeLists.txt", "project(demo)\n");
  const std::string out = space.assay("scan").out;
  EXPECT_THAT(out, ::testing::HasSubstr("outside the benchmark"));
  EXPECT_THAT(out, ::testing::HasSubstr("No score for dependencies: fewer than three"));
  EXPECT_EQ(space.query("SELECT score, low FROM scores WHERE dimension = 'dependencies'"),
            "NULL|NULL\n");
  // Every file has the same value here, so resampling alone would find no spread.
  EXPECT_GT(number("SELECT high - low FROM scores WHERE dimension = 'architecture'"), 1);
}

}  // namespace
}  // namespace assay::testing
