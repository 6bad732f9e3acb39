#include <algorithm>
#include <map>
#include <random>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "harness/workspace.h"
#include "history/message.h"
#include "scan/scanner.h"
#include "support/files.h"
#include "support/text.h"

namespace assay::testing {
namespace {

/// Branches, merges, edits, renames and deletions, as input for `git fast-import`.
class RandomHistory {
 public:
  static constexpr int kCommits = 60;

  explicit RandomHistory(unsigned seed) : random_(seed) {
    for (int number = 0; number < kCommits; ++number) add_commit();
  }

  const std::string& stream() const { return stream_; }

 private:
  using Lines = std::vector<std::string>;
  using Files = std::map<std::string, Lines>;

  size_t below(size_t bound) { return random_() % bound; }
  size_t recent_commit() { return trees_.size() - 1 - below(std::min<size_t>(trees_.size(), 4)); }
  std::string fresh_path() { return fmt::format("d{}/f{}.cc", below(3), ++names_); }

  /// Some lines repeat, so that a diff has choices to make.
  std::string fresh_line() {
    if (below(6) == 0) return below(2) == 0 ? "" : "}";
    return fmt::format("{:{}}int value_{} = 0;", "", 2 * below(3), ++names_);
  }

  void edit(Lines& lines) {
    const auto at = lines.begin() + static_cast<ptrdiff_t>(below(lines.size()));
    auto end = lines.erase(at, at + std::min<ptrdiff_t>(lines.end() - at - 1, random_() % 3));
    for (size_t count = below(4); count > 0; --count) end = lines.insert(end, fresh_line());
  }

  void change(Files& files) {
    const size_t choice = files.size() < 3 ? 0 : below(10);
    if (choice == 0) {
      Lines& lines = files[fresh_path()];
      for (size_t count = 20 + below(100); count > 0; --count) lines.push_back(fresh_line());
      return;
    }
    auto file =
        files.extract(std::next(files.begin(), static_cast<ptrdiff_t>(below(files.size()))));
    if (choice == 1) return;
    if (choice <= 3) file.key() = fresh_path();
    if (choice >= 3) edit(file.mapped());
    files.insert(std::move(file));
  }

  void merge(Files& ours, const Files& theirs) {
    for (const auto& [path, lines] : theirs) {
      const size_t choice = below(3);
      if (choice == 0) ours[path] = lines;
      if (choice != 1 || !ours.contains(path)) continue;
      Lines& mixed = ours[path];
      mixed.resize(std::min(mixed.size(), lines.size() / 2));
      mixed.insert(mixed.end(), lines.begin() + std::ssize(mixed), lines.end());
    }
  }

  void add_commit() {
    const size_t number = trees_.size();
    stream_ += fmt::format(
        "commit refs/tags/c{0}\nmark :{1}\ncommitter ann <a@example.org> {2} +0000\ndata 0\n",
        number, number + 1, 1'600'000'000 + 100 * number + below(300));
    Files files;
    std::vector<size_t> parents;
    for (size_t count = number == 0 ? 0 : 1 + below(8) / 5 + below(8) / 7; count > 0; --count) {
      const size_t parent = recent_commit();
      if (std::ranges::count(parents, parent) != 0) continue;
      stream_ += fmt::format("{} :{}\n", parents.empty() ? "from" : "merge", parent + 1);
      if (parents.empty()) files = trees_[parent];
      merge(files, trees_[parent]);
      parents.push_back(parent);
    }
    for (size_t count = 1 + below(3); count > 0; --count) change(files);
    stream_ += "deleteall\n";
    for (const auto& [path, lines] : files) {
      stream_ += fmt::format("M 644 inline {}\ndata <<END\n{}\nEND\n", path, join(lines, "\n"));
    }
    trees_.push_back(std::move(files));
  }

  std::mt19937 random_;
  int names_ = 0;
  std::vector<Files> trees_;
  std::string stream_;
};

constexpr const char* kBlameByLine =
    "WITH RECURSIVE line(path, number, last_line, commit_id) AS (SELECT path, first_line,"
    " last_line, commit_id FROM blame UNION ALL SELECT path, number + 1, last_line, commit_id FROM"
    " line WHERE number < last_line) SELECT path, number, commit_id FROM line ORDER BY 1, 2";

std::string blame_by_git(const Workspace& workspace, const std::string& revision,
                         const std::string& options = "") {
  return workspace
      .shell(fmt::format("for f in $(git ls-tree -r --name-only {0} | grep 'cc$'); do"
                         " git blame -l -s --root {1} {0} -- $f |"
                         " awk -v f=$f '{{ print f \"|\" NR \"|\" $1 }}'; done",
                         revision, options))
      .out;
}

class BlameProperty : public ::testing::TestWithParam<unsigned> {};

TEST_P(BlameProperty, AgreesWithGitWhateverTheIndexHeldBefore) {
  const Workspace workspace;
  write_file(workspace.home() + "/stream", RandomHistory(GetParam()).stream());
  workspace.git("init -q && git fast-import --quiet < ../stream");
  Progress quiet;
  scan::Scanner scanner(
      {.path = workspace.tree(), .database = workspace.index(), .jobs = 3, .needs_git = true},
      quiet);
  if (GetParam() % 2 == 0) scanner.expect({"c30", "c59"});
  for (const char* revision : {"c30", "c59", "c45"}) {
    SCOPED_TRACE(revision);
    scanner.scan_and_show({revision});
    const std::string expected = blame_by_git(workspace, revision);
    ASSERT_FALSE(expected.empty());
    EXPECT_EQ(workspace.query(kBlameByLine), expected);
    EXPECT_EQ(workspace.query("SELECT id FROM commits ORDER BY id"),
              workspace.git(fmt::format("rev-list {} | sort", revision)) + '\n');
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, BlameProperty, ::testing::Range(1U, 9U));

TEST(Blame, LooksThroughTheCommitsThatTheTreeIgnores) {
  const Workspace workspace;
  workspace.write("a.cc", "int Sum(int first,int second){\nreturn first+second;\n}\n");
  workspace.commit("Add the sum");
  workspace.write("a.cc", "int Sum(int first,int second){\nreturn first-second;\n}\n");
  workspace.commit("Subtract");
  workspace.write("a.cc",
                  "int Sum(int first,\n        int second) {\n  return first - second;\n}\n");
  const std::string format = workspace.commit("Format");
  ASSERT_EQ(workspace.assay("scan").status, 0);
  EXPECT_TRUE(contains(workspace.query(kBlameByLine), format));

  workspace.write(".git-blame-ignore-revs", "# Formatting\r\n" + format + "\r\n");
  workspace.commit("Ignore the formatting");
  ASSERT_EQ(workspace.assay("scan").status, 0);
  EXPECT_EQ(workspace.query(kBlameByLine),
            blame_by_git(workspace, "HEAD", "--ignore-rev " + format));
}

TEST(Blame, LeavesUncommittedLinesWithoutACommit) {
  const Workspace workspace;
  workspace.write("a.cc", "int first_value;\nint second_value;\nint third_value;\n");
  const std::string commit = workspace.commit("Add three");
  workspace.git("mv a.cc b.cc");
  workspace.write("b.cc", "int first_value;\nint more;\nint second_value;\nint third_value;\n");
  workspace.write("c.cc", "void Fresh();\n");
  ASSERT_EQ(workspace.assay("scan --worktree").status, 0);
  EXPECT_EQ(
      workspace.query("SELECT path, first_line, last_line, commit_id FROM blame ORDER BY 1, 2"),
      fmt::format("b.cc|1|1|{0}\nb.cc|2|2|NULL\nb.cc|3|4|{0}\nc.cc|1|1|NULL\n", commit));
  EXPECT_EQ(workspace.query("SELECT history FROM revisions"), "full\n");
}

TEST(Blame, StoresAnUnchangedFileOnceAndDropsItWithItsLastRevision) {
  const Workspace workspace;
  workspace.write("a.cc", "int a;\n");
  const std::string first = workspace.commit("Add a");
  workspace.write("b.cc", "int b;\n");
  workspace.commit("Add b");
  const auto count = [&] {
    return workspace.query("SELECT count(*), (SELECT count(*) FROM history_commit) FROM blame_run");
  };
  workspace.assay("scan");
  workspace.assay("scan --rev " + first);
  EXPECT_EQ(count(), "2|2\n");
  ASSERT_EQ(workspace.assay("revisions --drop HEAD").status, 0);
  EXPECT_EQ(count(), "1|1\n");
  workspace.assay("scan");
  EXPECT_EQ(workspace.query(kBlameByLine), blame_by_git(workspace, "HEAD"));
}

TEST(Message, TellsTheIntent) {
  const std::map<std::string, std::string> intents = {
      {"fix(io)!: close the file", "fix"},    {"[Engine] Fix a crash", "fix"},
      {"【算子】修复精度问题", "fix"},        {"Fix typos in the guide", "docs"},
      {"Add a fixed-point type", "feature"},  {"新增卷积算子", "feature"},
      {"Revert \"Add a cache\"", "revert"},   {"io: Rename the reader", "refactor"},
      {"Add unit tests for io", "test"},      {"Bump zlib to 1.3", "build"},
      {"Speed up the reader", "performance"}, {"Use the prefix table", ""}};
  for (const auto& [subject, intent] : intents) {
    EXPECT_EQ(name_of(history::read_message(subject, false).intent), intent) << subject;
  }
}

TEST(Message, FindsThePullRequestInEachForgesForm) {
  for (const char* text :
       {"Add it (#12)", "Revert \"Add it (#3)\" (#12)", "!12 Add it",
        "Merge pull request #12 from ann/it", "Add it\n\nSee merge request a/b!12",
        "Add it\n\nSee merge request: a/b!12"}) {
    EXPECT_EQ(history::read_message(text, false).pull_request, 12) << text;
  }
  EXPECT_EQ(history::read_message("Add it, fixes #12", false).pull_request, std::nullopt);
}

}  // namespace
}  // namespace assay::testing
