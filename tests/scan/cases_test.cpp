// Makes a test of each case in fixtures/.

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "harness/case_file.h"
#include "harness/workspace.h"
#include "report/recogniser.h"
#include "rules/rule.h"
#include "scan/scanner.h"
#include "store/functions.h"
#include "store/schema.h"
#include "support/path.h"
#include "support/resources.h"
#include "support/text.h"

namespace assay::testing {
namespace {

bool is_rule_case(const Case& subject) { return is_under(subject.file, "fixtures/rules"); }

std::vector<std::string_view> sorted_lines(std::string_view text) {
  std::vector<std::string_view> lines = split_lines(text);
  std::ranges::sort(lines);
  return lines;
}

/// The tables that rules and scores fill.
const std::set<std::string>& judged_tables() {
  static const std::set<std::string> names = [] {
    std::set<std::string> tables = {"notice", "revision"};
    for (const Resource& file : resources_under("queries/schema")) {
      if (file.name < "queries/schema/80") continue;
      for (const store::TableSpec& table : store::parse_schema_file(file.content).tables)
        tables.insert(table.name);
    }
    return tables;
  }();
  return names;
}

/// Most of a small scan goes to preparing rules, so a case runs only those that it can see.
bool sees_other_rules(const std::string& sql, const std::string& own_rule,
                      const store::Database& database) {
  const bool is_about_own_rule =
      contains(sql, "rule = '" + own_rule + "'") && !contains(sql, "points");
  return std::ranges::any_of(database.reads_of(sql), [&](const store::Read& read) {
    return judged_tables().contains(read.table) &&
           !(is_about_own_rule && is_one_of(read.table, {"finding", "rule_result"}));
  });
}

class CaseTest : public ::testing::Test {
 public:
  explicit CaseTest(Case subject) : case_(std::move(subject)) {}

  void TestBody() override {
    choose_rules();
    for (const Step& step : case_.steps) {
      const ::testing::ScopedTrace trace(case_.file.c_str(), step.line, step.verb);
      if (is_one_of(step.verb, {"findings", "query", "run"})) {
        check(step);
      } else {
        change(step);
      }
    }
    if (is_rule_case(case_) && is_one_of(case_.kind, {"clean", "look-alike"}))
      check({.verb = "findings"});
    if (is_rule_case(case_) && case_.kind == "firing") {
      EXPECT_TRUE(has_findings_) << "a firing case lists its findings";
    }
    EXPECT_GT(checks_, 0) << "the case checks nothing";
  }

 private:
  void choose_rules() {
    only_rule_ = is_rule_case(case_) ? stem(case_.file) : "";
    if (std::ranges::count(case_.steps, "run", &Step::verb) != 0) {
      only_rule_.reset();
    } else if (std::ranges::count(case_.steps, "query", &Step::verb) != 0) {
      const store::Database empty(":memory:", store::Database::Mode::kWrite);
      store::apply_schema(empty);
      store::add_sql_functions(empty);
      const auto needs_all = [&](const Step& step) {
        return step.verb == "query" && sees_other_rules(step.argument, *only_rule_, empty);
      };
      if (std::ranges::any_of(case_.steps, needs_all)) only_rule_.reset();
    }
  }

  void change(const Step& step) {
    const std::vector<std::string_view> words = split(step.argument, ' ');
    is_scanned_ = false;
    is_committed_ = step.verb == "commit";
    if (step.verb == "file") {
      workspace_.write(step.argument, step.body);
    } else if (step.verb == "delete") {
      run("rm -r " + shell_quote(step.argument));
    } else if (step.verb == "rename") {
      run(fmt::format("mkdir -p ./{} && mv {} {}", shell_quote(parent_folder(words.at(1))),
                      shell_quote(words.at(0)), shell_quote(words.at(1))));
    } else if (step.verb == "gitlink") {
      has_repository_ = true;
      run(
          fmt::format("git init -q -b main && mkdir -p {0} && git update-index --add --cacheinfo "
                      "160000,{1},{0}",
                      shell_quote(words.at(0)), words.at(1)));
    } else {
      has_repository_ = true;
      const std::string subject = join({words.begin() + 2, words.end()}, " ");
      workspace_.commit(subject + "\n\n" + step.body, std::string(words.at(0)),
                        std::string(words.at(1)));
    }
  }

  void run(const std::string& command) {
    const CommandResult result = workspace_.shell(command);
    EXPECT_EQ(result.status, 0) << result.err;
  }

  void scan() {
    if (is_scanned_) return;
    if (has_repository_ && !is_committed_) workspace_.commit("Add the remaining files of the case");
    Progress quiet;
    const std::string advisories = workspace_.tree() + "/advisories";
    scan::Scanner({.path = workspace_.tree(),
                   .database = workspace_.index(),
                   .jobs = 1,
                   .all_rules = true,
                   .only_rule = only_rule_,
                   .advisories = std::filesystem::exists(advisories) ? advisories : ""},
                  quiet)
        .scan_and_show({});
    is_scanned_ = is_committed_ = true;
  }

  void check(const Step& step) {
    scan();
    ++checks_;
    if (is_under(case_.file, "fixtures/conform"))
      expect_chinese("check", "SELECT DISTINCT message FROM conformance");
    if (step.verb == "query") {
      EXPECT_EQ(workspace_.query(step.argument), step.body);
    } else if (step.verb == "run") {
      const CommandResult result = workspace_.assay(step.argument);
      const std::string output = result.out + result.err;
      EXPECT_FALSE(step.body.empty()) << "a run lists what it must print; it printed:\n" << output;
      for (const std::string_view line : split_lines(step.body)) {
        EXPECT_TRUE(contains(output, line)) << "missing: " << line << "\nin:\n" << output;
      }
    } else {
      const std::string rule(stem(case_.file));
      ASSERT_EQ(
          workspace_.query("SELECT outcome <> 'unavailable' FROM rule_results WHERE rule = '" +
                           rule + "'"),
          "1\n")
          << "the rule " << rule << " did not run";
      const std::string found = workspace_.query(
          "SELECT path || ':' || line || ' ' || symbol || ' | ' || message FROM findings"
          " WHERE rule = '" +
          rule + "'");
      EXPECT_EQ(sorted_lines(found), sorted_lines(step.body));
      has_findings_ |= !step.body.empty();
      expect_chinese(rule, "SELECT message FROM findings WHERE rule = '" + rule + "'");
    }
  }

  void expect_chinese(const std::string& context, const std::string& sql) const {
    static const report::Recogniser chinese("reports/messages/zh/stored");
    const std::string messages = workspace_.query(sql);
    for (const std::string_view message : split_lines(messages))
      EXPECT_TRUE(chinese.translate(context, message)) << "zh/stored has no entry for: " << message;
  }

  Case case_;
  Workspace workspace_;
  std::optional<std::string> only_rule_;
  bool has_repository_ = false;
  bool is_committed_ = false;
  bool is_scanned_ = false;
  bool has_findings_ = false;
  int checks_ = 0;
};

const bool kRegistered = [] {
  std::map<std::string, int> counts;
  for (const Case& each : all_cases()) {
    const std::string suite = each.file.substr(0, each.file.rfind('.'));
    std::string name = fmt::format("{}_{}", ++counts[suite], each.kind);
    std::ranges::replace_if(name, [](char c) { return !is_word_char(c); }, '_');
    // A '-' would start the negative part of a filter, and CTest selects each test by a filter.
    ::testing::RegisterTest(replace_all(suite, "-", "_").c_str(), name.c_str(), nullptr, nullptr,
                            each.file.c_str(), each.line,
                            [each]() -> CaseTest* { return new CaseTest(each); });
  }
  return true;
}();

TEST(Fixtures, EveryRuleHasFiringCleanAndLookAlikeCases) {
  std::set<std::string> present;
  for (const Case& each : all_cases()) {
    if (is_rule_case(each)) present.insert(fmt::format("{} {}", stem(each.file), each.kind));
  }
  for (const rules::Rule& rule : rules::load_rules()) {
    for (const char* kind : {"firing", "clean", "look-alike"}) {
      EXPECT_TRUE(present.contains(rule.id + " " + kind))
          << rule.id << " has no " << kind << " case";
    }
  }
}

}  // namespace
}  // namespace assay::testing
