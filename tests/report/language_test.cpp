#include "report/language.h"

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include <gtest/gtest.h>
#include <re2/re2.h>

#include "harness/locations.h"
#include "harness/workspace.h"
#include "report/chapters/catalogue.h"
#include "report/escape.h"
#include "rules/measure.h"
#include "rules/rule.h"
#include "score/policy.h"
#include "support/resources.h"
#include "support/text.h"

namespace assay::report {
namespace {

class Chinese : public ::testing::Test {
 protected:
  void SetUp() override { set_language("zh"); }
  void TearDown() override { set_language("en"); }
};

std::vector<std::string> captures(std::string_view text, const RE2& pattern) {
  std::vector<std::string> found;
  re2::StringPiece rest(text.data(), text.size());
  for (std::string one; RE2::FindAndConsume(&rest, pattern, &one);) found.push_back(one);
  return found;
}

std::multiset<std::string> bag_of(std::string_view text, const RE2& pattern) {
  const std::vector<std::string> found = captures(text, pattern);
  return {found.begin(), found.end()};
}

std::string sources_under(const std::string& folder) {
  std::ostringstream text;
  for (const auto& file :
       std::filesystem::recursive_directory_iterator(testing::source_path(folder))) {
    if (file.is_regular_file()) text << std::ifstream(file.path()).rdbuf() << '\n';
  }
  return text.str();
}

TEST_F(Chinese, EveryMessageOfTheChaptersHasAnEntryWithItsCells) {
  const Catalogue english(resource("reports/messages/en.po"));
  const Catalogue chinese(catalogue_text("chapters"));
  for (const Catalogue::Entry& entry : english.entries()) {
    ASSERT_TRUE(chinese.has(entry.id)) << entry.id;
    EXPECT_EQ(
        bag_of(replace_all(chinese.pattern(entry.id), "{rule_title", "{title"), R"((\{\w+|\|))"),
        bag_of(entry.forms.back(), R"((\{\w+|\|))"))
        << entry.id;
  }
}

TEST_F(Chinese, EveryLiteralOfTheReportsHasAnEntryWithItsFields) {
  const Catalogue catalogue(catalogue_text("reports"));
  const auto calls = captures(sources_under("src/report"), R"(\btr\(((?:\s*"(?:[^"\\]|\\.)*")+))");
  EXPECT_GT(calls.size(), 100U);
  for (const std::string& call : calls) {
    const std::string id = replace_all(
        replace_all(join(captures(call, R"re("((?:[^"\\]|\\.)*)")re"), ""), "\\n", "\n"), "\\\"",
        "\"");
    ASSERT_TRUE(catalogue.has(id)) << id;
    EXPECT_EQ(bag_of(catalogue.pattern(id), R"(\{\d([^}]*)\})"), bag_of(id, R"(\{([^}]*)\})"))
        << id;
  }
}

TEST_F(Chinese, EveryLiteralOfThePageHasAnEntry) {
  const Catalogue catalogue(catalogue_text("page"));
  const std::string scripts = sources_under("reports/js");
  std::vector<std::string> ids;
  for (const std::string& literal : captures(scripts, R"(\bt\(\s*('[^']*'|"[^"]*"))"))
    ids.push_back(literal.substr(1, literal.size() - 2));
  for (const std::string& noun : captures(scripts, R"(\bcounted\([^']*?, '([^']*)')"))
    ids.push_back("{0} " + noun);
  EXPECT_GT(ids.size(), 200U);
  for (const std::string& id : ids) EXPECT_TRUE(catalogue.has(id)) << id;
}

// The messages of findings are checked with each rule's cases, in tests/scan/cases_test.cpp.
TEST_F(Chinese, EveryRuleMeasureAndDimensionHasItsEntries) {
  const auto check = [](const auto& each) {
    for (const std::string& text : {each.title, each.reason, each.remedy})
      EXPECT_NE(translated(each.id, text), text) << each.id;
    EXPECT_NE(translated_unit(each.id, each.unit), each.unit) << each.id;
  };
  for (const rules::Rule& rule : rules::load_rules()) check(rule);
  for (const rules::Measure& measure : rules::shipped_measures()) check(measure);
  const score::Policy policy({});
  for (const score::DimensionPolicy& each : policy.dimensions()) {
    EXPECT_NE(translated(each.id), each.id);
    EXPECT_NE(translated(each.id, each.question), each.question);
    EXPECT_NE(translated(each.id, each.undecidable), each.undecidable);
  }
}

TEST_F(Chinese, AStoredMessageKeepsItsArguments) {
  EXPECT_EQ(translated("long-function", "has 1,200 lines of code; the limit for a function is 100"),
            "有 1,200 行代码；函数的上限是 100 行");
  EXPECT_EQ(translated("skipped-test", "is inside #if 0 (3 tests): see {0} \xff"),
            "位于 #if 0 之内（3 个测试）：see {0} \xff");
  EXPECT_EQ(translated("1,204, closes a cycle"), "1,204，形成循环");
  EXPECT_EQ(translated("long-function", "an older wording"), "an older wording");
}

TEST_F(Chinese, AUsersRuleKeepsItsWords) {
  EXPECT_EQ(translated("mine", "Long functions"), "Long functions");
  EXPECT_EQ(translated_unit("mine", "classes"), "classes");
}

TEST_F(Chinese, LinesBreakBetweenCharactersButNotBeforeAStop) {
  EXPECT_EQ(wrap_to_width("一二三四。五（六）src/a.cc 七", 8),
            (std::vector<std::string>{"一二三", "四。五", "（六）", "src/a.cc", "七"}));
}

TEST(Languages, TheFlagOutranksTheVariableAndDataStaysEnglish) {
  const testing::Workspace workspace;
  workspace.write("src/a.cc", "int Run() { return 1; }\n");
  const std::string english = workspace.assay("scan").out;
  const auto in = [&](const std::string& variable, const std::string& arguments) {
    return workspace.shell(fmt::format("ASSAY_LANG={} assay {} --db {}", variable, arguments,
                                       testing::shell_quote(workspace.index())));
  };
  EXPECT_TRUE(contains(in("zh_CN.UTF-8", "report").out, "架构"));
  EXPECT_TRUE(contains(in("en", "report --lang zh -f markdown").out, "## 评分卡"));
  EXPECT_TRUE(contains(in("zh", "report -f html").out, R"(<html lang="zh-CN">)"));
  EXPECT_TRUE(contains(in("zh", "explain 质量").out, "静态分析无法判断"));
  EXPECT_EQ(in("zh", "report --lang en").out, english);
  for (const std::string format : {"json", "sarif"})
    EXPECT_EQ(in("zh", "report -f " + format).out, in("en", "report -f " + format).out);
  EXPECT_TRUE(contains(in("zh", "manual rules").err, "manual has only English"));
  EXPECT_TRUE(contains(in("fr", "report").err, "the languages are en and zh"));
}

}  // namespace
}  // namespace assay::report
