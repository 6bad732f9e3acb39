#include <fmt/format.h>

#include "assay/error.h"
#include "extract/cmake/command_reader.h"
#include "extract/cmake/commented_commands.h"
#include "extract/extractors.h"
#include "model/cmake_script.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kMaxBlockDepth = 100;

/// Sets CMakeCommand::end, so that blocks nest properly whatever the text.
void match_blocks(std::vector<CMakeCommand>& commands, std::string& problem) {
  std::vector<uint32_t> open;
  for (uint32_t at = 0; at < commands.size(); ++at) {
    const std::string_view name = commands[at].name;
    const bool is_branch = name == "elseif" || name == "else";
    bool opens = is_one_of(name, {"if", "foreach", "while", "function", "macro", "block"});
    if (!open.empty() && (is_branch || name.starts_with("end"))) {
      CMakeCommand& opener = commands[open.back()];
      const std::string_view block = opener.name;
      if ((is_branch ? "if" : name.substr(3)) == (block.starts_with("else") ? "if" : block)) {
        opener.end = at;
        open.pop_back();
        opens = is_branch;
      }
    }
    if (!opens) continue;
    commands[at].end = static_cast<uint32_t>(commands.size());
    open.push_back(at);
    if (open.size() > kMaxBlockDepth) {
      throw Error(fmt::format("blocks nest more than {} deep", kMaxBlockDepth));
    }
  }
  if (!open.empty() && problem.empty()) {
    const CMakeCommand& opener = commands[open.back()];
    problem = fmt::format("line {}: {}() is never closed", opener.line, opener.name);
  }
}

}  // namespace

CMakeScript extract_cmake(std::string_view text, std::string& problem) {
  CMakeScript script;
  CommandReader reader(text);
  while (reader.has_more()) {
    const int line = reader.line();
    if (auto command = reader.read_command()) {
      script.commands.push_back(std::move(*command));
    } else if (problem.empty()) {
      problem = fmt::format("line {}: not a CMake command", line);
    }
  }
  match_blocks(script.commands, problem);
  script.commented = find_commented_commands(reader.comments(), script.commands);
  return script;
}

}  // namespace assay::extract
