// The limits of docs/robustness.md on one file. bench/limits.py measures what each costs.

#include <functional>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "extract/extract_blob.h"
#include "harness/workspace.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;

constexpr size_t kMebibyte = size_t{1} << 20;

std::string times(std::string_view text, size_t count) {
  std::string all;
  for (size_t i = 0; i < count; ++i) all += text;
  return all;
}

/// Exactly that many bytes, in short lines.
std::string blank(size_t bytes) {
  return times(std::string(511, ' ') + '\n', bytes / 512 + 1).substr(0, bytes);
}

std::string indented(size_t depth) {
  std::string text;
  for (size_t level = 0; level < depth; ++level) text += std::string(level, ' ') + "if a:\n";
  return text;
}

SyntaxFacts facts_of(std::string_view path, std::string_view text) {
  const extract::Blob blob{language_of(path), text};
  return extract::extract_blobs({&blob, 1}).front();
}

struct Limit {
  std::string name;
  std::string path;
  size_t inside;
  size_t past;
  std::string reason;
  std::function<std::string(size_t)> text;
};

std::vector<Limit> all_limits() {
  const std::string name(1900, 'n');
  const std::string condition = "#if " + std::string(900, 'A') + "\n";
  return {
      {"Size", "a.cmake", 8 * kMebibyte, 8 * kMebibyte + 1, "8 MiB", blank},
      {"Line", "a.cmake", 2 * kMebibyte, 2 * kMebibyte + 1, "2 MiB",
       [](size_t n) { return "\n" + std::string(n, ' ') + "\n"; }},
      {"CppScopes", "a.cc", 127, 128, "scopes nest",
       [](size_t n) { return times("namespace {", n) + times("}", n); }},
      {"ObjectiveCScopes", "a.mm", 127, 128, "scopes nest",
       [](size_t n) { return times("@interface A @(", n) + times(")", n); }},
      {"CppName", "a.cc", 2000, 2001, "qualified name",
       [](size_t n) { return "int " + times("a", n) + ";"; }},
      {"CppWork", "a.cc", 20, 100, "too tangled",
       [](size_t n) { return "void F(" + times("a<", n) + ");"; }},
      {"CppSymbols", "a.cc", 100, 17'000, "32 MiB",
       [=](size_t n) { return "enum " + name + " {" + times("a,", n) + "};"; }},
      {"CppIncludes", "a.cc", 100, 33'000, "32 MiB",
       [=](size_t n) { return condition + times("#include <a>\n", n); }},
      {"CppConditions", "a.cc", 100, 17'000, "32 MiB",
       [=](size_t n) { return condition + times("#if B\n", n); }},
      {"IgnoreComments", "a.sh", 100, 17'000, "32 MiB",
       [=](size_t n) { return "# assay: ignore " + times("a,", n) + "a -- " + name; }},
      {"CMakeBlocks", "a.cmake", 100, 101, "blocks nest",
       [](size_t n) { return times("if(A)\n", n) + times("endif()\n", n); }},
      {"PythonBrackets", "a.py", 200, 201, "nested more",
       [](size_t n) { return times("(", n) + times(")", n); }},
      {"PythonStrings", "a.py", 201, 202, "nested more",
       [](size_t n) { return times("f'{", n) + "a" + times("}'", n); }},
      {"PythonBlocks", "a.py", 200, 201, "nested more", indented},
      {"PythonSymbols", "a.py", 100, 64'000, "32 MiB",
       [=](size_t n) { return "class " + name + ":\n" + times(" class A: pass\n", n); }},
      {"PythonImports", "a.py", 100, 64'000, "32 MiB",
       [](size_t n) { return "from " + times("m", 400) + " import " + times("a,", n); }},
      {"MarkdownSize", "a.md", 4 * kMebibyte, 4 * kMebibyte + 1, "a document of", blank},
      {"MarkdownQuotes", "a.md", 1000, 1001, "too deeply", [](size_t n) { return times(">", n); }},
      {"MarkdownImages", "a.md", 5000, 5001, "too many", [](size_t n) { return times("![", n); }},
      {"MarkdownTree", "a.md", 10, 1'000'000, "parse tree",
       [](size_t n) { return times("- a\n", n); }},
      {"YamlSize", "a.yaml", 4 * kMebibyte, 4 * kMebibyte + 1, "YAML over",
       [](size_t n) { return "- a: b\n" + blank(n - 7); }},
      {"YamlNesting", "a.yaml", 62, 63, "nested deeper",
       [](size_t n) { return "- a: " + times("[", n) + times("]", n); }},
      {"YamlAliases", "a.yaml", 10'000, 10'001, "aliases",
       [](size_t n) { return "- a: &a b\n" + times("- *a\n", n); }},
      {"YamlFields", "a.yaml", 100, 147'000, "32 MiB",
       [](size_t n) { return "- " + times("k", 100) + ": [" + times("v,", n) + "]"; }},
  };
}

using FileLimit = ::testing::TestWithParam<Limit>;

TEST_P(FileLimit, RefusesOnlyWhatIsPastIt) {
  const Limit& limit = GetParam();
  EXPECT_EQ(facts_of(limit.path, limit.text(limit.inside)).reason, "");
  const SyntaxFacts refused = facts_of(limit.path, limit.text(limit.past));
  EXPECT_EQ(refused.status, FileStatus::kSkipped);
  EXPECT_THAT(refused.reason, HasSubstr(limit.reason));
}

INSTANTIATE_TEST_SUITE_P(Each, FileLimit, ::testing::ValuesIn(all_limits()),
                         [](const auto& test) { return test.param.name; });

TEST(Limits, DoNotApplyToFilesThatAreNeverParsed) {
  const SyntaxFacts notebook = facts_of("a.ipynb", std::string(9 * kMebibyte, 'a'));
  EXPECT_EQ(notebook.status, FileStatus::kIndexed);
  EXPECT_EQ(notebook.lines, 1);
}

TEST(Limits, AFileTooLargeToReadIsSkippedAndTheScanGoesOn) {
  const Workspace space;
  space.write("a.cc", "int a;\n");
  space.write("large.txt", blank(32 * kMebibyte + 1));
  ASSERT_EQ(space.assay("scan").status, 0);
  EXPECT_EQ(space.query("SELECT path, status, reason LIKE '%large%' FROM files"),
            "a.cc|indexed|NULL\nlarge.txt|skipped|1\n");
}

TEST(Limits, AMacroThatRegistersTooMuchIsListed) {
  const Workspace space;
  space.write("a.cc", "#define ALL " + times("REGISTER_OPERATOR(a, A); ", 2001) +
                          "\nALL\nREGISTER_OP_CPU_KERNEL(a, A);\n");
  ASSERT_EQ(space.assay("scan").status, 0);
  EXPECT_EQ(space.query("SELECT reason FROM unexpanded_macros"), "it registers too much\n");
}

TEST(Limits, ADesignPastOneIsNamed) {
  const Workspace space;
  space.write("op_kernel/add.cpp", "__global__ __aicore__ void add(GM_ADDR x) {}\n");
  const auto problem_of = [&](const std::string& design) {
    space.write("README.md", design);
    EXPECT_EQ(space.assay("scan").status, 0);
    return space.query("SELECT message FROM conformance WHERE aspect GLOB 'design *'");
  };
  EXPECT_THAT(problem_of(blank(kMebibyte + 1)), HasSubstr("larger than"));
  EXPECT_THAT(problem_of(times("![[]()", 5001)), HasSubstr("too many images"));
  EXPECT_THAT(problem_of(times("|a", 1001)), HasSubstr("columns"));
  EXPECT_THAT(problem_of(times("|a", 1000) + "\n" + times("|-", 1000) + "\n" + times("a\n", 3000)),
              HasSubstr("parse tree"));
}

TEST(Limits, StrayParenthesesInACMakeConditionTakeLinearSpace) {
  const Workspace space;
  space.write("a.cc", "int a;\n");
  space.write("CMakeLists.txt", "if(A " + times("(", 30'000) + times(")", 30'000) +
                                    ")\nfind_package(Log)\nendif()\n");
  ASSERT_EQ(space.assay("scan").status, 0);
  EXPECT_EQ(space.query("SELECT name FROM dependencies"), "log\n");
}

TEST(Limits, CMakeCallsThatNestTooDeepStopOnlyTheirProject) {
  std::string calls = "project(deep)\n";
  for (int i = 0; i < 201; ++i) {
    calls += fmt::format("function(f{})\nf{}()\nendfunction()\n", i, i + 1);
  }
  const Workspace space;
  space.write("a.cc", "int a;\n");
  space.write("CMakeLists.txt", calls + "f0()\n");
  space.write("other/CMakeLists.txt", "project(other)\nfind_package(Log)\n");
  ASSERT_EQ(space.assay("scan").status, 0);
  EXPECT_THAT(space.query("SELECT problem FROM cmake_files"), HasSubstr("nest too deep"));
  EXPECT_EQ(space.query("SELECT name FROM dependencies"), "log\n");
}

TEST(Limits, CMakeThatTakesTooMuchWorkStopsOnlyItsProject) {
  const Workspace space;
  space.write("a.cc", "int a;\n");
  space.write("CMakeLists.txt", "project(slow)\nset(a \"" + blank(kMebibyte / 2) + "\")\n" +
                                    times("set(b \"${a}\")\n", 3000));
  space.write("other/CMakeLists.txt", "project(other)\nfind_package(Log)\n");
  ASSERT_EQ(space.assay("scan").status, 0);
  EXPECT_THAT(space.query("SELECT problem FROM cmake_files"), HasSubstr("too much work"));
  EXPECT_EQ(space.query("SELECT name FROM dependencies"), "log\n");
}

TEST(Limits, ARuleWithEndlessFindingsIsRefused) {
  const Workspace space;
  space.write("a.cc", "int a;\n");
  space.write("assay.toml", "rule_folders = 'audit'\n");
  space.write("audit/a.sql",
              "-- id: a\n-- dimension: docs\n-- severity: note\n-- reason: A.\n-- remedy: B.\n"
              "WITH RECURSIVE n AS (SELECT 1 UNION ALL SELECT 1 FROM n) "
              "SELECT 'a.cc' AS path, 1 AS line, 'a' AS symbol, 'm' AS message FROM n;");
  EXPECT_THAT(space.assay("scan").err, HasSubstr("over 1000000 findings"));
}

}  // namespace
}  // namespace assay::testing
