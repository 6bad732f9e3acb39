// What the cases in fixtures/conform/ cannot express: the command, its inputs and hostile bytes.

#include <set>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "harness/case_file.h"
#include "harness/workspace.h"
#include "support/files.h"
#include "support/path.h"
#include "support/resources.h"
#include "support/text.h"

namespace assay::testing {
namespace {

constexpr std::string_view kDefinition = R"(class Scale : public OpDef {
  Scale(const char* name) : OpDef(name) {
    this->Input("x").DataType({DT_FLOAT});
    this->Output("y").DataType({DT_FLOAT});
    this->AICore().AddConfig("chip");
  }
};
OP_ADD(Scale);
)";

std::string design_with(std::string_view dtypes) {
  return fmt::format(
      "# Scale\n\n| Name | Role | Data type |\n|---|---|---|\n| x | input | {} |\n| y | output | "
      "float32 |\n",
      dtypes);
}

std::string repeated(std::string_view text, size_t times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

std::string as_utf16(std::string_view ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char c : ascii) bytes.append({c, '\0'});
  return bytes;
}

class ConformTest : public ::testing::Test {
 protected:
  ConformTest() {
    workspace_.write("op_host/scale.cpp", kDefinition);
    workspace_.write("README.md", design_with("float32"));
  }

  std::string verdict(const std::string& arguments = "") const {
    const CommandResult result = workspace_.assay("conform " + arguments);
    EXPECT_EQ(result.status, 0) << result.err;
    return std::string(trim(workspace_.query("SELECT verdict FROM verdicts")));
  }

  Workspace workspace_;
};

TEST(ConformFixtures, EveryCheckHasFiringCleanAndLookAlikeCases) {
  std::set<std::string> present;
  for (const Case& each : all_cases()) {
    if (is_under(each.file, "fixtures/conform"))
      present.insert(fmt::format("{} {}", stem(each.file), each.kind));
  }
  for (const Resource& check : resources_under("queries/conform")) {
    for (const char* kind : {"firing", "clean", "look-alike"}) {
      EXPECT_TRUE(present.contains(fmt::format("{} {}", stem(check.name), kind)))
          << check.name << " " << kind;
    }
  }
}

TEST_F(ConformTest, TheGateFollowsTheVerdict) {
  EXPECT_EQ(verdict("--fail-on sub-healthy"), "healthy");
  workspace_.write("README.md", design_with("float32, int8"));
  EXPECT_EQ(verdict("--fail-on red"), "sub-healthy");
  EXPECT_EQ(workspace_.assay("conform --fail-on sub-healthy").status, 1);
  workspace_.write("README.md", design_with("float32") + "\nNever call `Abort`.\n");
  workspace_.write("op_host/stop.cpp", "void Stop() {\n  Abort();\n}\n");
  EXPECT_EQ(verdict(), "red");
  const CommandResult red = workspace_.assay("conform --fail-on red");
  EXPECT_EQ(red.status, 1);
  EXPECT_TRUE(contains(red.out, "is enough by itself.\n\nviolations\n")) << red.out;
  EXPECT_TRUE(contains(red.out, "  Abort();\n")) << red.out;
}

TEST_F(ConformTest, ManyViolationsAreRed) {
  workspace_.write(
      "README.md",
      design_with("float32, int8") +
          "| a | attribute | int |\n| b | attribute | int |\n| c | attribute | int |\n");
  EXPECT_EQ(verdict(), "red");
  EXPECT_TRUE(contains(workspace_.assay("conform").out, "4 violations, and 4 are enough"));
}

TEST_F(ConformTest, AdviceOnSpeedLeavesTheVerdictAlone) {
  workspace_.write("op_host/cores.cpp", "void Start(Context* c) { c->SetBlockDim(1); }\n");
  EXPECT_EQ(verdict(), "healthy");
  EXPECT_EQ(workspace_.query("SELECT status FROM conformance WHERE weight = 'advice'"),
            "warning\n");
}

TEST_F(ConformTest, NothingToCheckIsNotHealthy) {
  workspace_.write("README.md", "# Scale\n");
  EXPECT_EQ(verdict("--fail-on red"), "unchecked");
  EXPECT_EQ(workspace_.assay("conform --fail-on sub-healthy").status, 1);
}

TEST_F(ConformTest, AFolderWithNoOperatorIsAnError) {
  workspace_.write("op_host/scale.cpp", "int main() {}\n");
  const CommandResult result = workspace_.assay("conform");
  EXPECT_EQ(result.status, 2);
  EXPECT_TRUE(contains(result.err, "no operator was found")) << result.err;
}

TEST_F(ConformTest, OneOperatorIsReadFromDiskUnlessARevisionIsNamed) {
  workspace_.commit("Add the operator");
  workspace_.write("README.md", design_with("float32, int8"));
  EXPECT_EQ(verdict(), "sub-healthy");
  EXPECT_EQ(verdict("--rev HEAD"), "healthy");
}

TEST_F(ConformTest, ANamedDesignReplacesTheOwnAndIsNeverStale) {
  write_file(workspace_.home() + "/problem.md", design_with("float16, float32"));
  EXPECT_EQ(verdict("--design ../problem.md"), "sub-healthy");
  write_file(workspace_.home() + "/problem.md", design_with("fp32"));
  EXPECT_EQ(verdict("--design ../problem.md"), "healthy");
  EXPECT_EQ(workspace_.assay("conform --design ../absent.md").status, 2);
}

TEST_F(ConformTest, OnlyTheReadOnlyFilesOfATemplateMustBeUnchanged) {
  workspace_.write("CMakeLists.txt", "project(scale)\r\nadd_subdirectory(op_host)\r\n");
  workspace_.write("op_host/CMakeLists.txt", "add_library(host scale.cpp)\nadd_definitions(-O3)\n");
  workspace_.write("../starter/CMakeLists.txt", "project(scale)\nadd_subdirectory(op_host)\n");
  workspace_.write("../starter/op_host/CMakeLists.txt", "add_library(host scale.cpp)\n");
  workspace_.write("../starter/op_host/scale.cpp", "// Fill in.\n");
  workspace_.write("../starter/op_kernel/scale.cpp", "// Fill in.\n");
  EXPECT_EQ(verdict("--template ../starter"), "sub-healthy");
  EXPECT_EQ(
      workspace_.query(
          "SELECT aspect, status, line FROM conformance WHERE aspect LIKE 'template%' ORDER BY 1"),
      "template file CMakeLists.txt|ok|1\n"
      "template file op_host/CMakeLists.txt|violation|2\n"
      "template file op_kernel/scale.cpp|violation|8\n");
}

TEST_F(ConformTest, ARepositoryIsSummarisedWorstFirst) {
  ASSERT_EQ(workspace_.shell("mkdir good && mv op_host README.md good && cp -r good wrong").status,
            0);
  workspace_.write("wrong/README.md", design_with("float32, int8"));
  for (const char* format : {"text", "markdown", "json"}) {
    const std::string out = workspace_.assay(fmt::format("conform --format {}", format)).out;
    ASSERT_TRUE(contains(out, "good")) << out;
    EXPECT_LT(out.find("wrong"), out.find("good")) << out;
  }
  EXPECT_EQ(workspace_.assay("conform --design good/README.md").status, 2);
}

TEST_F(ConformTest, EveryFormatHasTheDeviationAndKeepsADesignsTextInert) {
  workspace_.write("README.md", design_with("float32, int8 `</script><img src=x>` \x1b[2J"));
  for (const std::string format : {"text", "markdown", "json", "html", "sarif"}) {
    const std::string out = workspace_.assay("conform --format " + format).out;
    EXPECT_TRUE(contains(out, "the design promises int8")) << format;
    EXPECT_FALSE(contains(out, "\x1b")) << format;
    if (format == "markdown" || format == "html") {
      EXPECT_FALSE(contains(out, "><img")) << format;
    }
  }
}

TEST_F(ConformTest, ADesignSavedOnWindowsGivesTheSameRows) {
  const std::string rows =
      "SELECT aspect, status, design_line, design_text, message FROM conformance ORDER BY position";
  workspace_.write("README.md", design_with("float32, int8"));
  ASSERT_EQ(verdict(), "sub-healthy");
  const std::string expected = workspace_.query(rows);
  workspace_.write("README.md",
                   "\xEF\xBB\xBF" + replace_all(design_with("float32, int8"), "\n", "\r\n"));
  ASSERT_EQ(verdict(), "sub-healthy");
  EXPECT_EQ(workspace_.query(rows), expected);
}

TEST_F(ConformTest, APatternThatMatchesNoTextMakesNoClaim) {
  workspace_.write("assay.toml",
                   "[conform.patterns]\nparameter_item = '^Note'\n"
                   "[[conform.phrase]]\nclaim = 'cores'\nvalue = 'one'\npattern = '(solo)?'\n");
  workspace_.write("design.md", "Note that it scales.\n");
  EXPECT_EQ(verdict(), "healthy");
  EXPECT_EQ(workspace_.query("SELECT count(*) FROM operator_claims WHERE kind = 'cores'"), "0\n");
}

TEST_F(ConformTest, InputPastALimitIsNamedAndNothingRestsOnIt) {
  workspace_.write("README.md",
                   design_with("float32") + "\n<table>" + repeated("<b>", 6000) + "</table>\n");
  workspace_.write("op_host/deep.cpp", "void F() " + repeated("{", 150) + repeated("}", 150));
  EXPECT_EQ(verdict(), "unchecked");
  EXPECT_EQ(workspace_.query(
                "SELECT path, line, message FROM conformance WHERE weight = 'unread' ORDER BY 1"),
            "README.md|8|a part was not read: the table has more than 5000 tags\n"
            "op_host/deep.cpp|1|the file was not read: brackets nest deeper than 100\n");
  EXPECT_EQ(workspace_.query("SELECT status FROM conformance WHERE check_id = 'dtypes'"),
            "unknown\n");
}

TEST_F(ConformTest, AnUnreadKernelEarnsNoTickAndPassesNoGate) {
  const std::string kernel = "void Run() {\n  Abort();\n}\n";
  workspace_.write("README.md", design_with("float32") + "\nNever call `Abort`.\n");
  for (const std::string& saved :
       {as_utf16(kernel), kernel + repeated("// padding\n", 200'000), "/* never closed\n" + kernel,
        "int a;\n/* never closed\n" + kernel}) {
    workspace_.write("op_kernel/scale.cpp", saved);
    EXPECT_EQ(verdict(), "unchecked");
    EXPECT_EQ(workspace_.query("SELECT DISTINCT status FROM conformance"), "unknown\n");
    const CommandResult gated = workspace_.assay("conform --fail-on red");
    EXPECT_EQ(gated.status, 1);
    EXPECT_TRUE(contains(gated.err, "op_kernel/scale.cpp")) << gated.err;
  }
}

TEST_F(ConformTest, AForbiddenCallThatWasSeenIsRedWhateverElseIsUnread) {
  workspace_.write("README.md", design_with("float32") + "\nNever call `Abort`.\n");
  workspace_.write("op_host/stop.cpp", "void Stop() {\n  Abort();\n}\n");
  workspace_.write("op_host/other.cpp", as_utf16("int a;\n"));
  EXPECT_EQ(verdict(), "red");
}

TEST_F(ConformTest, AnUnreadDesignLeavesTheOperatorUnchecked) {
  const std::string ban = "Never call `Abort`.\n";
  for (const std::string& saved :
       {as_utf16(ban), "\xB2\xBB " + ban, ban + repeated("padding\n", 140'000),
        std::string("```assay\nforbids = [Abort]\n```\n")}) {
    workspace_.write("design.md", saved);
    EXPECT_EQ(verdict(), "unchecked");
    EXPECT_EQ(workspace_.assay("conform --fail-on red").status, 1);
  }
  write_file(workspace_.home() + "/problem.md", as_utf16(design_with("float32")));
  EXPECT_EQ(verdict("--design ../problem.md"), "unchecked");
}

TEST_F(ConformTest, AnUnreadTestLeavesTheOtherLevelsDecided) {
  workspace_.write("tests/test_scale.py", as_utf16("rtol = 0.5\n"));
  EXPECT_EQ(verdict(), "unchecked");
  EXPECT_EQ(workspace_.query("SELECT status FROM conformance WHERE check_id = 'dtypes'"), "ok\n");
}

TEST_F(ConformTest, AnOperatorWhoseOnlyCodeIsUnreadIsStillListed) {
  workspace_.write("other/op_kernel/other.cpp",
                   as_utf16("__global__ __aicore__ void other() {}\n"));
  ASSERT_EQ(workspace_.assay("conform").status, 0);
  EXPECT_EQ(workspace_.query("SELECT operator, verdict FROM verdicts ORDER BY 1"),
            ".|healthy\nother|unchecked\n");
}

}  // namespace
}  // namespace assay::testing
