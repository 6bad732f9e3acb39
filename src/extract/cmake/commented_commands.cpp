#include "extract/cmake/commented_commands.h"

#include <algorithm>
#include <string>

#include <re2/re2.h>

#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kMaxCommandLines = 40;

bool is_builtin(std::string_view name) {
  static const RE2 builtin(
      "(end)?(if|foreach|while|function|macro)|else(if)?|(un)?set|list|string|file|option|message|"
      "include|install|project|return|math|export|(add|target|find|link|set|get|check|cmake|"
      "externalproject|fetchcontent|enable|pkg|try)_\\w+|include_directories|configure_file|"
      "execute_process|mark_as_advanced|source_group|aux_source_directory|remove_definitions");
  return RE2::FullMatch(name, builtin);
}

/// Prose that presents the commands near it: as an example, or as something to switch on.
bool introduces_example(std::string_view prose) {
  static const RE2 cue(
      "(?i)\\b(usage|examples?|e\\.g|i\\.e|such as|like|instance|synopsis|signature|syntax|"
      "un-?comment\\w*|equivalent|instead of|same as|code-block|use|call|would|following|below)\\b|"
      "::?\\s*$|```|用法|示例|例如|比如|举例|需要|使用|调用|如下|参考|取消注释|打开注释|：\\s*$",
      RE2::Latin1);
  return RE2::PartialMatch(prose, cue);
}

/// Whether prose tells the reader to put something in place of a word in capitals.
bool names_placeholder(std::string_view prose) {
  static const RE2 order(
      R"(^(?i:replace|substitute|change) \W?[A-Z][A-Z_]+\W? (by|with|to) (the|your|an?) )",
      RE2::Latin1);
  return RE2::PartialMatch(prose, order);
}

bool has_placeholder(const CMakeCommand& command) {
  return std::ranges::any_of(command.arguments, [](const CMakeArgument& argument) {
    const std::string& text = argument.text;
    return argument.kind == CMakeArgument::Kind::kUnquoted &&
           (text.starts_with('[') || contains(text, "...") ||
            (text.starts_with('<') && text.ends_with('>') && !text.ends_with("_DIR>")));
  });
}

std::string_view content_of(const CMakeComment& comment) {
  return trim(
      comment.text.substr(std::min(comment.text.find_first_not_of('#'), comment.text.size())));
}

size_t indent_of(const CMakeComment& comment) { return comment.text.find_first_not_of("# \t"); }

struct Statement {
  CMakeCommand command;
  size_t lines = 0;
};

/// The command that starts at the first line and fills its lines.
std::optional<Statement> read_statement(std::span<const CMakeComment> lines) {
  static const RE2 opening("^[A-Za-z_]\\w* ?\\(", RE2::Latin1);
  if (!RE2::PartialMatch(content_of(lines.front()), opening)) return std::nullopt;
  std::string text;
  for (const CMakeComment& line : lines.first(std::min(lines.size(), kMaxCommandLines))) {
    text.append(content_of(line)).push_back('\n');
  }
  CommandReader reader(text);
  auto command = reader.read_command();
  if (!command || !reader.is_at_line_end()) return std::nullopt;
  if (is_one_of(command->name, {"todo", "note", "fixme"})) return std::nullopt;
  return Statement{std::move(*command), static_cast<size_t>(reader.line())};
}

/// `block` is a run of adjacent comment lines, and `next` the command below it, if any.
std::optional<CommentedCommands> judge(std::span<const CMakeComment> block,
                                       const CMakeCommand* next) {
  CommentedCommands found;
  size_t prose_lines = 0;
  size_t prose_indent = std::string_view::npos;
  size_t code_indent = std::string_view::npos;
  for (size_t at = 0; at < block.size();) {
    const auto statement = read_statement(block.subspan(at));
    if (!statement) {
      const std::string_view prose = content_of(block[at]);
      if (introduces_example(prose) || names_placeholder(prose)) return std::nullopt;
      if (!prose.empty()) {
        ++prose_lines;
        prose_indent = std::min(prose_indent, indent_of(block[at]));
      }
      ++at;
      continue;
    }
    const CMakeCommand& command = statement->command;
    if (has_placeholder(command)) return std::nullopt;
    // A lone `# endif(NAME)` or `# else()` labels the code round it.
    const bool is_label = command.name.starts_with("end") || command.name.starts_with("else");
    if (found.lines == 0 && !is_label) {
      found = {block[at].line, 0, command.name,
               command.arguments.empty() ? "" : command.arguments.front().text,
               is_builtin(command.name)};
    }
    if (found.line != 0) found.lines += static_cast<int>(statement->lines);
    code_indent = std::min(code_indent, indent_of(block[at]));
    at += statement->lines;
  }
  if (found.lines == 0) return std::nullopt;
  const bool documents_next = next != nullptr && is_one_of(next->name, {"function", "macro"}) &&
                              (prose_lines > 0 || !found.is_builtin);
  const bool is_set_off = prose_lines > 0 && code_indent > prose_indent + 1;
  const bool is_mostly_prose = prose_lines > 2 + static_cast<size_t>(found.lines);
  if (documents_next || is_set_off || is_mostly_prose) return std::nullopt;
  return found;
}

}  // namespace

std::vector<CommentedCommands> find_commented_commands(std::span<const CMakeComment> comments,
                                                       std::span<const CMakeCommand> commands) {
  std::vector<CommentedCommands> found;
  int joining_line = 0;  // A run that starts here is only a blank line below the last.
  for (size_t first = 0, end = 0; first < comments.size(); first = end) {
    end = first + 1;
    while (end < comments.size() && comments[end].line == comments[end - 1].line + 1) ++end;
    const int last_line = comments[end - 1].line;
    const auto next = std::ranges::upper_bound(commands, last_line, {}, &CMakeCommand::line);
    const bool is_adjacent = next != commands.end() && next->line <= last_line + 2;
    if (auto run = judge(comments.subspan(first, end - first), is_adjacent ? &*next : nullptr)) {
      const bool follows_code = next != commands.begin() && next[-1].line == joining_line - 1;
      if (comments[first].line == joining_line && !follows_code &&
          found.back().is_builtin == run->is_builtin) {
        found.back().lines += run->lines;
      } else {
        found.push_back(std::move(*run));
      }
      joining_line = last_line + 2;
    }
  }
  return found;
}

}  // namespace assay::extract
