#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "model/cmake_script.h"

namespace assay::extract {

/// A `#` comment that has its line to itself.
struct CMakeComment {
  std::string_view text;  ///< After the first `#`.
  int line = 0;
};

/// Reads the grammar of cmake-language(7).
class CommandReader {
 public:
  explicit CommandReader(std::string_view text) : text_(text) {}

  /// Skips to the next command; false at the end of the text.
  bool has_more();
  /// Nothing if what follows is no command; the rest of that line is then skipped.
  std::optional<CMakeCommand> read_command();
  /// Whether only blanks and a comment are left on the line.
  bool is_at_line_end() const;

  int line() const { return line_; }
  /// Those between the commands read so far.
  const std::vector<CMakeComment>& comments() const { return comments_; }

 private:
  char peek(size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  std::string_view take_until(size_t end);
  std::string_view take_line();
  std::optional<std::string_view> read_bracket();
  void skip_blanks(bool keeps_comments);
  size_t closing_quote(size_t open) const;
  std::string_view read_unquoted();
  CMakeArgument read_argument();

  std::string_view text_;
  size_t at_ = 0;
  int line_ = 1;
  int last_code_line_ = 0;
  std::vector<CMakeComment> comments_;
};

}  // namespace assay::extract
