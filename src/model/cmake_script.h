#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace assay {

class Rows;

struct CMakeArgument {
  enum class Kind : uint8_t { kUnquoted, kQuoted, kBracket };

  std::string text;  ///< Without its delimiters; escapes and references are as written.
  int line = 0;
  Kind kind = Kind::kUnquoted;

  /// A keyword, or one of the parentheses inside an argument list.
  bool is(std::string_view word) const { return kind == Kind::kUnquoted && text == word; }
  void serialize(auto& archive) { archive(text, line, kind); }
};

struct CMakeCommand {
  std::string name;  ///< In lower case.
  int line = 0;
  /// For a command that opens a block or a branch: the position of the command that ends it, or
  /// the number of commands if none does. Otherwise 0.
  uint32_t end = 0;
  std::vector<CMakeArgument> arguments;

  void serialize(auto& archive) { archive(name, line, end, arguments); }
};

/// Commands in a run of comment lines that does not read as documentation.
struct CommentedCommands {
  int line = 0;
  int lines = 0;
  std::string command;  ///< The first one, in lower case.
  std::string subject;  ///< Its first argument.
  bool is_builtin = false;

  void serialize(auto& archive) { archive(line, lines, command, subject, is_builtin); }
};

struct CMakeScript {
  std::vector<CMakeCommand> commands;
  std::vector<CommentedCommands> commented;

  void tabulate(Rows& rows) const;
  void serialize(auto& archive) { archive(commands, commented); }
};

}  // namespace assay
