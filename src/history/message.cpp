#include "history/message.h"

#include <array>

#include <re2/re2.h>

#include "support/text.h"

namespace assay::history {
namespace {

constexpr size_t kMaxSubjectCharacters = 500;

struct IntentPattern {
  Intent intent;
  RE2 pattern;
};

/// For a type that the author declared: "fix(parser): ...", "[Doc] ...", "ENH: ...".
Intent declared_intent(std::string_view type) {
  if (is_one_of(type, {"fix", "bugfix", "bug fix", "bug", "hotfix", "fixbug"})) return Intent::kFix;
  if (is_one_of(type, {"feat", "feature", "new feature", "enh"})) return Intent::kFeature;
  if (is_one_of(type, {"refactor", "cleanup", "clean", "nfc"})) return Intent::kRefactor;
  if (is_one_of(type, {"perf", "performance"})) return Intent::kPerformance;
  if (is_one_of(type, {"style", "codestyle", "format", "lint"})) return Intent::kStyle;
  if (is_one_of(type, {"doc", "docs", "documentation", "readme"})) return Intent::kDocs;
  if (is_one_of(type, {"test", "tests", "testing", "tst", "ut"})) return Intent::kTest;
  if (is_one_of(type, {"build", "ci", "cmake", "bazel", "deps", "bld"})) return Intent::kBuild;
  if (is_one_of(type, {"chore", "release", "maint"})) return Intent::kChore;
  return type == "revert" ? Intent::kRevert : Intent::kUnknown;
}

/// The first that matches the lower-case subject, without its tags, decides: what a change is
/// about (a typo, a test) goes before its leading verb, and that before a word anywhere.
const auto& intent_patterns() {
  static const std::array<IntentPattern, 15> patterns = {{
      {Intent::kRevert, {R"(^(revert|roll ?back|back(ed)? out|undo)\b|^回退|^回滚|^撤销)"}},
      {Intent::kDocs,
       {R"(^(\S+ ){0,3}(typos?|spelling|docs?|readme|documents?|documentation|docstrings?)"
        R"(|changelog|release notes?|tutorial)\b|^\S+ \S+\.(md|rst)\b|文档|资料|注释|错别字|拼写)"}},
      {Intent::kStyle,
       {R"(^(\S+ ){0,2}(clang-format|(code|coding) ?(style|format)|(cpp|py)?lint|whitespaces?)"
        R"(|formatting|indentation|flake8|pep8)\b|^(re)?format\b|代码规范|代码格式|代码风格)"}},
      {Intent::kTest,
       {R"(^((add|updat|improv|disabl|enabl|skip|remov|fix)\w* (\S+ )?)?(unit ?)?)"
        R"((tests?|test ?cases?|uts?)\b|单测|用例|单元测试|(添加|增加|新增|补充).*(测试|\but\b))"}},
      {Intent::kFix,
       {R"(^((bug|hot) ?)?fix(e[sd]|ing|bug)?\b|^(repair|correct|(re)?solve|work ?around)\w*\b)"
        R"(|修复|修正|解决)"}},
      {Intent::kBuild,
       {R"(^(bump|upgrade)\b|^(updat|add|chang)\w* (\S+ )?(cmake\w*|makefile|dockerfile|ci)"
        R"(|submodules?|workflows?)\b|编译脚本|构建脚本)"}},
      {Intent::kFeature,
       {R"(^(add(s|ed|ing)?|implement(s|ed)?|support(s|ed)?|introduces?|enables?d?|allow(s|ed)?)"
        R"(|expose[sd]?|provides?|creates?d?|new)\b)"}},
      {Intent::kRefactor,
       {R"(^(refactor|renam|mov|migrat|clean|simplif|remov|delet|replac|unif|split|extract)"
        R"(|reorgani[sz]|restructur|deprecat|decoupl|rewrit|tid|refin|polish)(e|y|ed|es|s|ing)"
        R"(|ied|up)?\b|^(rm|drop)\b)"}},
      {Intent::kPerformance, {R"(^(optimi[sz]e\w*|speed ?up|accelerate)\b|性能|提速)"}},
      {Intent::kFix,
       {R"(\b(fix(es)?|bug ?fix(es)?|bugs?|crash(es)?|segfault|leak|deadlock|regression)\b)"
        R"(|\bfixed\W*$|崩溃|越界|泄漏)"}},
      {Intent::kRefactor, {R"(\b(refactor\w*|clean ?up)\b|重构|清理|删除|移除|迁移|重命名|整改)"}},
      {Intent::kFeature, {R"(\bsupports?\b|新增|增加|添加|支持|实现|适配)"}},
      {Intent::kPerformance, {R"(\b(performance|faster|speed ?up)\b)"}},
      {Intent::kChore, {R"(^(release|version|prepare for) v?\d|^v?\d+\.\d+(\.\d+)?$)"}},
      {Intent::kMerge, {R"(^merge (branch|remote|pull request|tag)\b)"}},
  }};
  return patterns;
}

Intent intent_of(std::string_view subject) {
  static const RE2 tag(R"(\s*(?:\[([^\]]*)\]|【(.*?)】|!\d+ )"
                       R"(|([\w./+-]+)(?:\([^)]*\))?!?\s*(?::|：)\s*)\s*)");
  const std::string lower = to_lower(subject);
  re2::StringPiece rest = lower;
  std::array<std::string, 3> names;
  while (RE2::Consume(&rest, tag, &names[0], &names[1], &names[2])) {
    const Intent declared = declared_intent(trim(names[0] + names[1] + names[2]));
    if (declared != Intent::kUnknown) return declared;
  }
  for (const IntentPattern& candidate : intent_patterns()) {
    if (RE2::PartialMatch(rest, candidate.pattern)) return candidate.intent;
  }
  return Intent::kUnknown;
}

std::optional<int64_t> pull_request_of(const std::string& subject, const std::string& text) {
  static const RE2 merged(R"(^(?:Merge pull request [#!]|Merged PR |!)(\d{1,9})\b)");
  // The last one: a revert or a cherry-pick also quotes its original's.
  static const RE2 squashed(R"(.*\([#!](\d{1,9})\)\W*$)");
  static const RE2 in_body(
      R"((?mi)^(?:See merge request:? \S*!|Merge pull request [#!]|(?:Pull Request resolved)"
      R"(|Pull-Request|PR-URL|Part-of|Closes): \S*/(?:pulls?|merge_requests)/)(\d{1,9})\b)");
  int64_t number = 0;
  if (RE2::PartialMatch(subject, merged, &number) ||
      RE2::PartialMatch(subject, squashed, &number) || RE2::PartialMatch(text, in_body, &number)) {
    return number;
  }
  return std::nullopt;
}

void read_trailers(const std::string& text, Message& message) {
  static const RE2 reviewer(R"((?mi)^(?:Reviewed|Acked|Approved)[- ]by:[ \t]*([^<\r\n]*))");
  static const RE2 review_system(
      R"((?mi)^(?:Reviewed-on|Differential Revision|Change-Id|PiperOrigin-RevId|Review[- ]URL)"
      R"(|Merged-by|Reviewers|fbshipit-source-id):[ \t]*\S)");
  re2::StringPiece rest = text;
  for (std::string name; RE2::FindAndConsume(&rest, reviewer, &name);) {
    if (!trim(name).empty()) message.reviewers.emplace_back(trim(name));
  }
  message.has_review_trace =
      message.pull_request || !message.reviewers.empty() || RE2::PartialMatch(text, review_system);
}

/// As git has it: the first paragraph, on one line.
std::string subject_of(std::string_view text) {
  std::string subject;
  for (const std::string_view line : split_lines(trim(text))) {
    if (trim(line).empty()) break;
    if (!subject.empty()) subject += ' ';
    subject += trim(line);
  }
  return subject;
}

}  // namespace

std::string_view name_of(Intent intent) {
  constexpr std::array kNames = {"",        "merge",    "revert",      "fix",
                                 "feature", "refactor", "performance", "style",
                                 "docs",    "test",     "build",       "chore"};
  return kNames.at(static_cast<size_t>(intent));
}

Message read_message(std::string_view text, bool is_merge) {
  const std::string valid = to_valid_utf8(text);
  Message message{.subject = subject_of(valid)};
  message.pull_request = pull_request_of(message.subject, valid);
  if (message.subject.size() > kMaxSubjectCharacters) {
    message.subject = abbreviate(message.subject, kMaxSubjectCharacters);
  }
  message.intent = is_merge ? Intent::kMerge : intent_of(message.subject);
  read_trailers(valid, message);
  return message;
}

}  // namespace assay::history
