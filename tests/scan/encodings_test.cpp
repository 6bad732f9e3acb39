// Inputs that a `.case` file cannot hold.

#include <gtest/gtest.h>

#include "harness/workspace.h"

namespace assay::testing {
namespace {

TEST(Encodings, AFileWhoseLinesEndInCrIsNamedAndNotRead) {
  const Workspace space;
  space.write("mac.cc", "// Old\rint a;\rint b;\r");
  space.write("windows.cc", "// New\r\nint c;\r\nint d;\r\n");
  ASSERT_EQ(space.assay("scan").status, 0);
  EXPECT_EQ(space.query("SELECT path, reason FROM files WHERE status = 'skipped'"),
            "mac.cc|its lines end in CR alone; save it with LF or CRLF\n");
  EXPECT_EQ(space.query("SELECT name, line FROM symbols"), "c|2\nd|3\n");
}

TEST(Encodings, ACommitIsReadInTheEncodingThatItNames) {
  const Workspace space;
  space.write("a.cc", "int a;\n");
  space.commit("First");
  space.write("../message", "\xD0\xDE\xB8\xB4\n");
  space.git(
      "-c user.name=ann -c user.email=ann@example.org -c i18n.commitEncoding=GBK commit -q "
      "--allow-empty -F ../message");
  ASSERT_EQ(space.assay("scan").status, 0);
  EXPECT_EQ(space.query("SELECT subject FROM commits WHERE subject <> 'First'"), "修复\n");
}

TEST(Encodings, CodeOwnersInCrAloneAreNamedAndNotMisread) {
  const Workspace space;
  space.write("a.cc", "int a;\n");
  space.write("CODEOWNERS", "* @ann\r/docs @bob");
  space.write(".gitattributes", "a.cc -linguist-vendored\rb.cc linguist-vendored\r");
  EXPECT_NE(space.assay("scan").err.find("CODEOWNERS is not read"), std::string::npos);
  EXPECT_EQ(space.query("SELECT owner FROM code_owners"), "");
  EXPECT_EQ(space.query("SELECT path FROM files WHERE reason LIKE '%CR alone%' ORDER BY path"),
            ".gitattributes\nCODEOWNERS\n");
}

}  // namespace
}  // namespace assay::testing
