// A tree that is large enough to have habits is too long for a `.case` file.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "harness/workspace.h"

namespace assay::testing {
namespace {

TEST(SisterProjects, OnlyAUsedLibraryOnOtherTermsThatNeverNamesTheProjectIsACopy) {
  const Workspace space;
  const auto add = [&](const std::string& folder, int count, const char* terms, const char* code) {
    for (int i = 0; i < count; ++i) {
      space.write(
          fmt::format("{}/part{}.h", folder, i),
          fmt::format("// Copyright 2024 Acme\n// SPDX-License-Identifier: {}\n{}\n", terms, code));
    }
  };
  space.write("CMakeLists.txt", "project(Rocket)\n");
  add("src/core", 120, "Apache-2.0", "int Launch();");
  add("src/sister/include", 10, "BSD-3-Clause", "int Send();");
  add("src/alike/include", 10, "Apache-2.0", "int Send();");
  add("src/client/include", 10, "MIT", "int rocket_send();");
  add("src/unused/include", 10, "MIT", "int Send();");
  space.write("src/main.cc",
              "#include \"sister/include/part0.h\"\n#include \"alike/include/part0.h\"\n"
              "#include \"client/include/part0.h\"\n");
  ASSERT_EQ(space.assay("scan").status, 0);
  EXPECT_EQ(space.query("SELECT DISTINCT copy_root FROM files WHERE role = 'vendored'"),
            "src/sister\n");
}

}  // namespace
}  // namespace assay::testing
