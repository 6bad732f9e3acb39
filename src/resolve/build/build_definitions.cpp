#include "resolve/build/build_definitions.h"

#include <algorithm>

#include <re2/re2.h>

#include "model/cmake_script.h"
#include "support/text.h"
#include "tables/switches.h"

namespace assay::resolve {
namespace {

constexpr size_t kInnermostBranches = 4;
constexpr size_t kLongestBranchTest = 200;

std::string bracketed(const std::string& test) {
  return contains(test, " OR ") ? "(" + test + ")" : test;
}

/// The test of each open branch. That of an else() is the opposite of the one before it.
class OpenBranches {
 public:
  void follow(const CMakeCommand& command) {
    if (command.name == "if") tests_.emplace_back();
    if (tests_.empty()) return;
    std::string& test = tests_.back();
    if (command.name == "if" || command.name == "elseif") {
      std::vector<std::string> words;
      words.reserve(command.arguments.size());
      for (const CMakeArgument& argument : command.arguments) words.push_back(argument.text);
      test = abbreviate(join(words, " "), kLongestBranchTest);
    } else if (command.name == "else") {
      test = contains(test, " ") ? "NOT (" + abbreviate(test, kLongestBranchTest) + ")"
                                 : "NOT " + test;
    } else if (command.name == "endif") {
      tests_.pop_back();
    }
  }

  std::string condition() const {
    if (tests_.size() == 1) return tests_.front();
    std::vector<std::string> inner;
    for (const std::string& test :
         std::span(tests_).last(std::min(kInnermostBranches, tests_.size())))
      inner.push_back(bracketed(test));
    return join(inner, " AND ");
  }

 private:
  std::vector<std::string> tests_;
};

/// A -D in any other variable is as likely an argument for another run of CMake.
bool sets_compiler_flags(const CMakeCommand& command) {
  static const RE2 variable("(?i)(DEFINITIONS|DEFINES|DEFS|FLAGS)(_|$)");
  if (is_one_of(command.name, {"add_definitions", "add_compile_options", "target_compile_options"}))
    return true;
  const size_t at = command.name == "set" ? 0 : 1;
  return is_one_of(command.name, {"set", "list", "string"}) && at < command.arguments.size() &&
         (at == 0 || command.arguments[0].is("APPEND")) &&
         RE2::PartialMatch(command.arguments[at].text, variable);
}

std::vector<std::string> macros_defined_by(const CMakeCommand& command) {
  static const RE2 flag(R"((?:^|\s)-D([A-Za-z_]\w*)(?:$|[\s=;]))");
  static const RE2 plain(R"(^(?:-D)?([A-Za-z_]\w*)(?:$|=))");
  const bool is_for_target = command.name == "target_compile_definitions";
  const bool is_plain = is_for_target || command.name == "add_compile_definitions";
  std::vector<std::string> macros;
  if (!is_plain && !sets_compiler_flags(command)) return macros;
  for (size_t at = is_for_target ? 1 : 0; at < command.arguments.size(); ++at) {
    const std::string& text = command.arguments[at].text;
    std::string macro;
    if (!is_plain) {
      for (re2::StringPiece rest = text; RE2::FindAndConsume(&rest, flag, &macro);)
        macros.push_back(macro);
    } else if (RE2::PartialMatch(text, plain, &macro) &&
               !is_one_of(macro, {"PUBLIC", "PRIVATE", "INTERFACE"})) {
      macros.push_back(macro);
    }
  }
  return macros;
}

}  // namespace

void tabulate_definitions(const FolderIndex& folders, Rows& rows) {
  for (const File& file : folders.tree().files) {
    if (!file.facts.cmake || folders.is_foreign(file)) continue;
    OpenBranches branches;
    for (const CMakeCommand& command : file.facts.cmake->commands) {
      branches.follow(command);
      for (const std::string& macro : macros_defined_by(command)) {
        rows.add(table::BuildDefinition{.macro = macro,
                                        .condition = branches.condition(),
                                        .line = command.line,
                                        .file = folders.id_of(file)});
      }
    }
  }
}

}  // namespace assay::resolve
