// A revision takes over the last result of the build pass only if the pass would give the same.

#include <gtest/gtest.h>

#include "harness/workspace.h"
#include "store/database.h"
#include "support/text.h"

namespace assay::testing {
namespace {

class CachedBuild : public ::testing::Test {
 protected:
  CachedBuild() {
    space.write("CMakeLists.txt",
                "project(demo)\noption(WITH_FAST \"Fast\" ON)\nfile(GLOB sources src/*.cc)\n"
                "add_library(demo ${sources})\ntarget_include_directories(demo PUBLIC include)\n"
                "ExternalProject_Add(fmt GIT_REPOSITORY https://example.org/fmt GIT_TAG 9.1.0)\n");
    space.write("include/demo/api.h", "int answer();\n");
    space.write("src/api.cc", "#include <demo/api.h>\nint answer() { return 1; }\n");
    space.write("tools/run.py", "print(1)\n");
    EXPECT_TRUE(evaluates());
  }

  /// Commits and scans. Returns whether the build was evaluated.
  bool evaluates() const {
    space.commit("Change the tree");
    const CommandResult result = space.assay("scan --timings");
    EXPECT_EQ(result.status, 0) << result.err;
    return contains(result.err, "evaluating the build");
  }

  std::string results() const {
    return space.query("SELECT * FROM build_symbols") + space.query("SELECT * FROM build_inputs") +
           space.query("SELECT * FROM dependencies") + space.query("SELECT * FROM includes");
  }

  Workspace space;
};

TEST_F(CachedBuild, AnEditOfCodeSkipsItAndGivesTheColdResult) {
  space.write("src/api.cc", "\n#include <demo/api.h>\nint answer() { return 2; }\n");
  space.write("tools/run.py", "print(2)\n");
  EXPECT_FALSE(evaluates());
  const std::string warm = results();
  EXPECT_TRUE(contains(warm, "9.1.0"));
  space.shell("rm ../index.db");
  space.assay("scan");
  EXPECT_EQ(results(), warm);
}

TEST_F(CachedBuild, CodeThatStartsToReadAnOptionIsSeen) {
  const char* is_read = "SELECT is_read FROM build_symbols WHERE name = 'WITH_FAST'";
  EXPECT_EQ(space.query(is_read), "0\n");
  space.write("src/api.cc", "#ifdef WITH_FAST\nint answer() { return 1; }\n#endif\n");
  EXPECT_TRUE(evaluates());
  EXPECT_EQ(space.query(is_read), "1\n");
}

TEST_F(CachedBuild, ANewFileAScriptAndASettingEachCount) {
  space.write("src/more.cc", "int more();\n");
  EXPECT_TRUE(evaluates());
  space.shell("echo 'option(WITH_SLOW \"Slow\" OFF)' >> CMakeLists.txt");
  EXPECT_TRUE(evaluates());
  space.write("assay.toml", "[weights]\ntests = 0.3\n");
  EXPECT_TRUE(evaluates());
  space.write("assay.toml", "[weights]\ntests = 0.4\n");
  EXPECT_TRUE(evaluates());
}

TEST_F(CachedBuild, ADamagedResultIsMadeAgain) {
  store::Database(space.index(), store::Database::Mode::kWrite)
      .execute("UPDATE pass_cache SET result = substr(result, 1, length(result) - 3)");
  space.write("tools/run.py", "print(2)\n");
  EXPECT_TRUE(evaluates());
}

}  // namespace
}  // namespace assay::testing
