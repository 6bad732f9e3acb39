// Repositories as they really are: each gives a right result with its gaps stated, or a clear
// error.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "harness/workspace.h"

namespace assay::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kBlame =
    "SELECT path, first_line, (SELECT author FROM commits WHERE id = commit_id) FROM blame"
    " ORDER BY 1, 2";
constexpr const char* kWholeBlame =
    "lib/b.cc|1|ann\nsrc/a.cc|1|ann\nsrc/a.cc|2|bob\nsrc/a.cc|3|cy\n";

class RealRepository : public ::testing::Test, public Workspace {
 protected:
  RealRepository() {
    write("src/a.cc", "int a;\n");
    write("lib/b.cc", "int b;\n");
    commit("Add a and b", "2020-01-01", "ann");
    write("src/a.cc", "int a;\nint c;\n");
    commit("Add c", "2020-01-02", "bob");
    write("src/a.cc", "int a;\nint c;\nint d;\n");
    commit("Add d", "2020-01-03", "cy");
  }

  /// Returns what it printed on standard error.
  std::string scan(const std::string& arguments, int status = 0) const {
    const CommandResult result = assay("scan " + arguments);
    EXPECT_EQ(result.status, status) << result.err;
    return result.err;
  }

  void clone(const std::string& options) const {
    git("config uploadpack.allowFilter true");
    git(fmt::format("clone -q {} {} ../clone", options, shell_quote("file://" + tree())));
  }
};

TEST_F(RealRepository, ShallowCloneLeavesOldLinesUnknownUntilItIsDeepened) {
  clone("--depth 2");
  scan("../clone");
  EXPECT_EQ(query(kBlame), "lib/b.cc|1|NULL\nsrc/a.cc|1|NULL\nsrc/a.cc|3|cy\n");
  EXPECT_EQ(query("SELECT path, kind FROM changes"), "src/a.cc|modified\n");
  EXPECT_THAT(query("SELECT message FROM notices"), HasSubstr("shallow clone with 2 commits"));
  EXPECT_EQ(query("SELECT outcome FROM rule_results WHERE rule = 'hot-spot'"), "unavailable\n");

  git("-C ../clone fetch -q --unshallow");
  scan("../clone");
  EXPECT_EQ(query(kBlame), kWholeBlame);
}

TEST_F(RealRepository, CloneWithoutOldBlobsKnowsOnlyWhatItCanProve) {
  clone("--filter=blob:none");
  scan("../clone");
  EXPECT_EQ(query(kBlame), "lib/b.cc|1|ann\nsrc/a.cc|1|NULL\n");
  EXPECT_THAT(query("SELECT message FROM notices"), HasSubstr("lacks some objects"));
}

TEST_F(RealRepository, CloneWithoutOldTreesStillHasItsCommits) {
  clone("--filter=tree:0");
  scan("../clone");
  EXPECT_EQ(query("SELECT count(*) FROM commits"), "3\n");
  EXPECT_EQ(query("SELECT count(commit_id) FROM blame"), "0\n");
}

TEST_F(RealRepository, MissingBlobSkipsOnlyItsFile) {
  const std::string blob = git("rev-parse HEAD:lib/b.cc");
  shell(fmt::format("rm -f .git/objects/{}/{}", blob.substr(0, 2), blob.substr(2)));
  scan(".");
  EXPECT_EQ(query("SELECT path, status FROM files"), "lib/b.cc|skipped\nsrc/a.cc|indexed\n");
}

TEST_F(RealRepository, DamagedCommitThatIsItsOwnAncestorEndsTheHistory) {
  const auto file_of = [&](const std::string& revision) {
    return ".git/objects/" + git("rev-parse " + revision).insert(2, "/");
  };
  shell(fmt::format("cp -f {} {}", file_of("HEAD"), file_of("HEAD~1")));
  scan(".");
  EXPECT_EQ(query("SELECT history FROM revisions"), "partial\n");
}

TEST_F(RealRepository, BareCloneLinkedWorkTreeAndAnnotatedTagGiveTheSameBlame) {
  git("tag -a v1 -m One && git worktree add -q ../linked");
  clone("--bare");
  for (const char* arguments : {"../clone", "../linked", ". --rev v1"}) {
    shell("rm -f ../index.db");
    scan(arguments);
    EXPECT_EQ(query(kBlame), kWholeBlame) << arguments;
  }
}

TEST_F(RealRepository, SubfolderKeepsPathsFromTheRoot) {
  scan("lib");
  EXPECT_EQ(query(kBlame), "lib/b.cc|1|ann\n");
}

TEST_F(RealRepository, SparseAndSplitIndexesHideNoFileAndInventNoChange) {
  git("update-index --split-index");
  EXPECT_THAT(scan("."), Not(HasSubstr("uncommitted")));
  git("update-index --no-split-index && git sparse-checkout set --cone --sparse-index src");
  EXPECT_THAT(scan("."), Not(HasSubstr("uncommitted")));
  scan("--worktree");
  EXPECT_EQ(query(kBlame), kWholeBlame);
  write("src/a.cc", "int edited;\n");
  EXPECT_THAT(scan("."), HasSubstr("uncommitted changes to src/a.cc"));
}

TEST_F(RealRepository, WorkTreeWithConvertedLineEndsKeepsItsBlame) {
  git("config core.autocrlf true");
  write("src/a.cc", "int a;\r\nint c;\r\nint d;\r\nint e;\r\n");
  scan("--worktree");
  EXPECT_EQ(query(kBlame), std::string(kWholeBlame) + "src/a.cc|4|NULL\n");
}

TEST_F(RealRepository, OddPathsAndDanglingLinksAreKept) {
  write("算子/my op.cc", "int op;\n");
  shell("ln -s nowhere.h src/link.h");
  commit("Add an operator", "2020-01-04", "di");
  scan(".");
  EXPECT_THAT(query(kBlame), HasSubstr("算子/my op.cc|1|di\n"));
}

TEST_F(RealRepository, NothingIsWrittenOrRunAndNoCredentialIsStored) {
  git("remote add origin https://ann:secret@example.org/x.git");
  git("config filter.mark.clean 'touch ran' && git config core.fsmonitor 'touch ran'");
  write(".gitattributes", "* filter=mark\n");
  write("src/a.cc", "int edited;\r\n");
  const std::string listing = "find . -type f -printf '%p %s %T@\\n' | sort";
  const std::string before = shell(listing).out;
  scan(".");
  scan("--worktree");
  EXPECT_EQ(shell(listing).out, before);
  EXPECT_EQ(query("SELECT DISTINCT remote FROM revisions"), "https://example.org/x.git\n");
}

TEST_F(RealRepository, UnreadableFormatsAreNamed) {
  git("init -q --object-format=sha256 ../long");
  // libgit2 1.9 refuses it before assay can, in its own words.
  EXPECT_THAT(scan("../long", 2), ::testing::AnyOf(HasSubstr("SHA-256"), HasSubstr("'sha256'")));
  git("config core.repositoryFormatVersion 1 && git config extensions.refStorage reftable");
  EXPECT_THAT(scan(".", 2), HasSubstr("reftable"));
}

TEST_F(RealRepository, AnotherOwnerIsNamedUnlessTheUserTrustsAll) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can give a folder away";
  shell("chown -R 4321 .");
  EXPECT_THAT(scan(".", 2), HasSubstr("another user"));
  git("config --global safe.directory '*'");
  scan(".");
}

TEST(PlainFolder, SkipsPipesAndDoesNotFollowLinks) {
  const Workspace workspace;
  workspace.write("a.cc", "int a;\n");
  workspace.write("copy/.git/b.cc", "int b;\n");
  workspace.shell("mkfifo pipe.cc && ln -s . loop");
  ASSERT_EQ(workspace.assay("scan").status, 0);
  EXPECT_EQ(workspace.query("SELECT path FROM files WHERE path LIKE '%.cc'"), "a.cc\n");
}

TEST(EmptyRepository, ScansTheFilesOnDiskAndSaysSo) {
  const Workspace workspace;
  workspace.write("a.cc", "int a;\n");
  workspace.git("init -q");
  ASSERT_EQ(workspace.assay("scan").status, 0);
  EXPECT_THAT(workspace.query("SELECT message FROM notices"), HasSubstr("no commits"));
}

}  // namespace
}  // namespace assay::testing
