#include "report/review/excerpts.h"

#include <gtest/gtest.h>

namespace assay::report {
namespace {

class ExcerptsTest : public testing::Test {
 protected:
  Excerpts cut(size_t room) const {
    const PackedTable findings(database_.query(
        "WITH f(rule, path, line, cause) AS (VALUES ('a', 'one.cc', 1, NULL),"
        " ('a', 'two.cc', 1, NULL), ('b', 'three.cc', 1, NULL), ('b', 'gone.cc', 1, NULL))"
        " SELECT * FROM f"));
    const auto read = [](std::string_view path) -> std::optional<std::string> {
      if (path == "gone.cc") return std::nullopt;
      return "\xEF\xBB\xBFint \xFF;\r\n";
    };
    return cut_excerpts({database_, read, {}}, findings, room);
  }

 private:
  store::Database database_{":memory:", store::Database::Mode::kWrite};
};

TEST_F(ExcerptsTest, CountsTheFilesThatCannotBeRead) {
  const Excerpts excerpts = cut(1000);
  EXPECT_EQ(excerpts.left_out, 0U);
  EXPECT_EQ(excerpts.unreadable, 1U);
}

TEST_F(ExcerptsTest, EachRulesFirstFindingComesBeforeAnyRulesSecond) {
  const Excerpts excerpts = cut(40);
  EXPECT_EQ(excerpts.json, R"({"one.cc":{"1":"int �;"},"three.cc":{"1":"int �;"}})");
  EXPECT_EQ(excerpts.left_out, 1U);
}

}  // namespace
}  // namespace assay::report
