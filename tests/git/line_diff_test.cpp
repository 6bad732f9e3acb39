#include "git/line_diff.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "git/library.h"

namespace assay::git {
namespace {

/// Lines 100 and 200 are replaced, the second by two.
std::string numbered_lines(bool is_edited) {
  std::string text;
  for (int line = 0; line < 300; ++line) {
    text +=
        fmt::format("          call({}, {});\n", line, is_edited && line % 100 == 0 && line > 0);
    if (is_edited && line == 200) text += "          one_more();\n";
  }
  return text;
}

std::string hunks_if(const LineFilter& matters) {
  start_library();
  std::string text;
  for (const Hunk& hunk : diff_lines(numbered_lines(false), numbered_lines(true), matters))
    text += fmt::format("{}-{}>{}-{} ", hunk.old_begin, hunk.old_end, hunk.new_begin, hunk.new_end);
  return text;
}

LineFilter only_line(uint32_t line) {
  return [line](uint32_t begin, uint32_t end) { return begin <= line && line < end; };
}

TEST(LineDiff, EditsAreToldApartOnlyWhereALineMatters) {
  const std::string exact = "100-101>100-101 200-201>200-202 ";
  EXPECT_EQ(hunks_if({}), exact);
  EXPECT_EQ(hunks_if(only_line(150)), exact);
  // One hunk, which still shifts the lines below it by one.
  EXPECT_EQ(hunks_if(only_line(290)), "76-225>76-226 ");
}

}  // namespace
}  // namespace assay::git
