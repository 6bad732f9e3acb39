#include <algorithm>
#include <map>
#include <random>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "extract/extractors.h"
#include "harness/workspace.h"
#include "resolve/cmake/evaluator.h"
#include "resolve/cmake/expansion.h"
#include "support/text.h"

namespace assay::resolve::cmake {
namespace {

/// Collects what each message() may print.
class Messages : public Observer {
 public:
  bool see(State& state, const CMakeCommand& command) override {
    if (command.name != "message" || state.reach != Reach::kYes) return false;
    printed.push_back(expand_text(state, command.arguments.back()));
    return true;
  }

  std::vector<Alternatives> printed;
  uint64_t work = 0;
};

Messages evaluate_script(const std::string& text) {
  Tree tree;
  File& file = tree.files.emplace_back();
  file.path = "CMakeLists.txt";
  file.language = Language::kCMake;
  std::string problem;
  file.facts.cmake = std::make_shared<CMakeScript>(extract::extract_cmake(text, problem));
  const FolderIndex folders(tree);
  State state(folders);
  Messages messages;
  Evaluator evaluator(state, {&messages});
  evaluator.evaluate_tree();
  EXPECT_TRUE(evaluator.problems().empty());
  messages.work = state.work.spent();
  return messages;
}

/// Writes scripts from a grammar, in which <name> stands for one of that name's choices.
class ScriptWriter {
 public:
  explicit ScriptWriter(unsigned seed) : random_(seed) {}

  std::string write(std::string_view form, int depth = 0) {
    std::string text;
    for (size_t open = 0; (open = form.find('<')) != std::string_view::npos;) {
      const size_t close = form.find('>', open);
      std::string name(form.substr(open + 1, close - open - 1));
      if (name == "step" && depth > kMostDepth) name = "command";
      const std::vector<std::string>& choices = grammar_.at(name);
      text += form.substr(0, open);
      text += write(choices[random_() % choices.size()], depth + 1);
      form.remove_prefix(close + 1);
    }
    return text.append(form);
  }

 private:
  static constexpr int kMostDepth = 3;

  std::mt19937 random_;
  const std::map<std::string, std::vector<std::string>> grammar_ = {
      {"v", {"A", "B", "C"}},
      {"n", {"0", "1", "2", "-1"}},
      {"word",
       {"main", "v1.0", "v10.2", "Ab", "0", "00", "7", "0.0", "OFF", "N", "x-NOTFOUND", "B"}},
      {"value",
       {"<word>", "<word>", "${<v>}", "\"${<v>}\"", "\"<word>;<word>\"", "\"\"", "p${<v>}",
        "\"a[b;c]\"", "\"a;;b\"", "[[x y]]", "\"a\\;b\""}},
      {"text", {"\"<word>\"", "\"${<v>}\""}},
      {"regex", {"\"^v\"", "\"([0-9]+)\"", "\"^(.)\"", "\"(a)|(b)\"", "\"[.].+$\""}},
      {"test",
       {"<v>", "NOT <v>", "<text>", "DEFINED <v>", "<v> STREQUAL <text>", "<v> MATCHES <regex>",
        "<v> VERSION_LESS 2.0", "<v> GREATER 1", "<text> IN_LIST <v>", "<v> AND <v> OR <v>",
        "<v> OR <v> AND NOT <v>", "NOT (<v> OR <v>)", "<word>"}},
      {"command",
       {"set(<v> <value>)",
        "set(<v> <value> <value> <value>)",
        "set(<v> <value> PARENT_SCOPE)",
        "set(<v> <text> CACHE STRING \"\")",
        "set(<v> <text> CACHE STRING \"\" FORCE)",
        "set(<v> \"$CACHE{<v>}\")",
        "set(<v> \"${CMAKE_MATCH_1}\")",
        "unset(<v>)",
        "unset(<v> CACHE)",
        "list(APPEND <v> <value>)",
        "list(PREPEND <v> <value> <value>)",
        "list(INSERT <v> 0 <word>)",
        "list(LENGTH <v> <v>)",
        "list(GET <v> 0 <v>)",
        "list(FIND <v> <text> <v>)",
        "list(JOIN <v> - <v>)",
        "list(SUBLIST <v> 0 <n> <v>)",
        "list(REMOVE_ITEM <v> <word>)",
        "list(REMOVE_DUPLICATES <v>)",
        "list(REVERSE <v>)",
        "list(SORT <v> <order>)",
        "list(POP_FRONT <v> <v>)",
        "list(POP_BACK <v>)",
        "list(FILTER <v> INCLUDE REGEX <regex>)",
        "list(TRANSFORM <v> <action>)",
        "string(APPEND <v> <value>)",
        "string(REPLACE <word> <text> <v> <text>)",
        "string(REGEX REPLACE <regex> \"_\" <v> <text>)",
        "string(REGEX MATCH <regex> <v> <text>)",
        "string(REGEX MATCHALL <regex> <v> <text>)",
        "string(TOUPPER <text> <v>)",
        "string(LENGTH <text> <v>)",
        "string(SUBSTRING <text> 0 <n> <v>)",
        "string(FIND <text> <word> <v>)",
        "string(JOIN + <v> <value> <value>)",
        "math(EXPR <v> \"<n> * 2 + 1\")",
        "get_filename_component(<v> \"d/<word>.tar.gz\" <part>)",
        "cmake_language(EVAL CODE \"set(<v> z)\")",
        ("cmake_parse_arguments(P \"N\" \"OFF\" \"B\" <value> <value> <value>)\nset(<v> "
         "\"${P_B}${P_OFF}\")")}},
      {"order", {"", "ORDER DESCENDING", "COMPARE NATURAL", "CASE INSENSITIVE"}},
      {"action", {"APPEND x", "PREPEND x", "TOUPPER", "APPEND x REGEX v"}},
      {"part", {"NAME", "NAME_WE", "NAME_WLE", "EXT", "LAST_EXT", "DIRECTORY"}},
      {"step",
       {"<command>", "<command>", "<command>", "<command>\n<step>",
        "if(<test>)\n<step>\nelseif(<test>)\n<step>\nelse()\n<step>\nendif()",
        "foreach(i <value> <value>)\n<step>\nstring(APPEND <v> \"(${i})\")\nendforeach()",
        "foreach(i IN LISTS <v>)\nstring(APPEND <v> \"(${i})\")\nendforeach()",
        "foreach(i RANGE 2)\nif(<test>)\n<jump>\nendif()\n<step>\nendforeach()",
        "block()\n<step>\nendblock()", "block(PROPAGATE <v>)\n<step>\nendblock()",
        ("function(f x)\n<command>\nset(<v> \"${x}|${ARGN}|${ARGC}\" "
         "PARENT_SCOPE)\nendfunction()\nf(<word> <value>)"),
        "function(g)\n<command>\nreturn(PROPAGATE <v>)\nendfunction()\ng()",
        ("function(h)\nblock()\nblock()\n<command>\nreturn(PROPAGATE <v>)\nendblock()\n"
         "endblock()\nendfunction()\nh()"),
        "macro(m x)\n<command>\nset(<v> ${x} ${ARGN})\nendmacro()\nm(<word> <word>)"}},
      {"jump", {"break()", "continue()"}},
  };
};

/// Neither a text with an unknown part nor the items that a list may hold claim to be a value.
bool is_value(const Alternative& one) { return is_known(one.text) && !one.is_union; }

TEST(CMakeEvaluator, GivesTheValueThatCMakeGivesOrNone) {
  const char* asked = std::getenv("ASSAY_CMAKE_SCRIPTS");  // NOLINT(concurrency-mt-unsafe)
  const unsigned scripts = asked == nullptr ? 150 : static_cast<unsigned>(std::stoul(asked));
  const testing::Workspace workspace;
  std::vector<std::string> texts;
  for (unsigned seed = 0; seed < scripts; ++seed) {
    texts.push_back(ScriptWriter(seed).write(
        "cmake_minimum_required(VERSION 3.25)\nset(A <word> <word>)\nset(B <word>)\nset(C <word>)\n"
        "<step>\n<step>\n"
        "message(STATUS \"=${A}\")\nmessage(STATUS \"=${B}\")\nmessage(STATUS \"=${C}\")\n"));
    workspace.write(fmt::format("{}.cmake", seed), texts.back());
  }
  // A script that appends to the list it loops over can take all memory; it then counts as failed.
  const std::string output =
      workspace
          .shell(fmt::format(
              "ulimit -v 500000; "
              "for n in $(seq 0 {}); do cmake -P $n.cmake || echo failed; echo '#'; done",
              scripts - 1))
          .out;
  const std::vector<std::string_view> runs = split(output, '#');
  ASSERT_EQ(runs.size(), scripts + 1);
  size_t decided = 0;
  for (unsigned seed = 0; seed < scripts; ++seed) {
    if (contains(runs[seed], "failed")) continue;
    const std::vector<std::string_view> theirs = split_lines(trim(runs[seed]));
    const Messages ours = evaluate_script(texts[seed]);
    ASSERT_EQ(ours.printed.size(), theirs.size()) << texts[seed];
    for (size_t at = 0; at < theirs.size(); ++at) {
      const Alternatives& values = ours.printed[at];
      if (!std::ranges::all_of(values, is_value)) continue;
      decided += values.size() == 1 ? 1 : 0;
      EXPECT_TRUE(std::ranges::count(values, theirs[at].substr(3), &Alternative::text) > 0)
          << "seed " << seed << ", value " << at << ": CMake gives " << theirs[at].substr(3)
          << " and not " << values.front().text << "\n"
          << texts[seed];
    }
  }
  RecordProperty("decided", static_cast<int>(decided));
  EXPECT_GT(decided, scripts * 2);
}

TEST(CMakeEvaluator, GuessesNoValueForWhatGrowsUnderManyConditions) {
  std::string text = "project(p)\nset(TAG v1)\nset(FILES a.cc)\n";
  for (int at = 0; at < 3; ++at) {
    text +=
        fmt::format("if(C{0})\nstring(APPEND TAG .{0})\nlist(APPEND FILES {0}.cc)\nendif()\n", at);
  }
  const Messages messages = evaluate_script(
      text + "list(GET FILES -1 LAST)\nmessage(${TAG})\nmessage(${FILES})\nmessage(${LAST})\n");
  ASSERT_EQ(messages.printed.size(), 3);
  EXPECT_EQ(std::ranges::count_if(messages.printed[0], is_value), 8);
  EXPECT_EQ(messages.printed[1].front().text, "a.cc;0.cc;1.cc;2.cc");
  EXPECT_TRUE(messages.printed[1].front().is_union);
  EXPECT_FALSE(is_known(messages.printed[2].front().text));
}

TEST(CMakeEvaluator, GuessesNoValueForWhatGrowsInALoopOfUnknownLength) {
  const Messages messages = evaluate_script(
      "project(p)\nset(TAG v)\nforeach(i ${GIVEN})\nstring(APPEND TAG 1)\nlist(APPEND ALL x)\n"
      "endforeach()\nmessage(${TAG})\nmessage(${ALL})\n");
  ASSERT_EQ(messages.printed.size(), 2);
  for (const Alternatives& values : messages.printed)
    EXPECT_EQ(std::ranges::count_if(values, is_value), 0);
}

TEST(CMakeEvaluator, WorksInProportionToTheLengthOfAChain) {
  const auto work_for = [](int branches) {
    std::string text = "project(p)\nif(FIRST)\n";
    for (int at = 0; at < branches; ++at)
      text += fmt::format("elseif(CHOICE_{0})\nset(V v{0})\nmessage(\"${{V}}\")\n", at);
    const Messages messages = evaluate_script(text + "else()\nset(V last)\nendif()\n");
    EXPECT_EQ(messages.printed.back().front().text, fmt::format("v{}", branches - 1));
    return messages.work;
  };
  EXPECT_LT(work_for(3000), 12 * work_for(300));
}

}  // namespace
}  // namespace assay::resolve::cmake
