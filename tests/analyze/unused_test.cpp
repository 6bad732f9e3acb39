// A `.case` file cannot hold a symbolic link.

#include <filesystem>

#include <gtest/gtest.h>

#include "harness/workspace.h"

namespace assay::testing {
namespace {

TEST(UnusedHeaders, OneThatASymbolicLinkPublishesIsUsed) {
  const Workspace space;
  space.write("net/used.h", "int Used() { return 1; }\n");
  space.write("net/linked.h", "class Linked {};\n");
  space.write("net/old.h", "class Old {};\n");
  space.write("net/socket.cc", "#include \"used.h\"\n#include <acme/linked.h>\n");
  for (const std::string name : {"a", "b", "c", "d"}) {
    space.write("net/" + name + ".h", "int " + name + "();\n");
    space.write("net/" + name + ".cc", "#include \"" + name + ".h\"\n");
  }
  std::filesystem::create_directories(space.tree() + "/include/acme");
  std::filesystem::create_symlink("../../net/linked.h", space.tree() + "/include/acme/linked.h");
  ASSERT_EQ(space.assay("scan").status, 0);
  EXPECT_EQ(space.query("SELECT path FROM findings WHERE rule = 'unused-header'"), "net/old.h\n");
}

}  // namespace
}  // namespace assay::testing
