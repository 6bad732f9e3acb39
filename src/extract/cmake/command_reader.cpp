#include "extract/cmake/command_reader.h"

#include <algorithm>
#include <string>

#include "support/text.h"

namespace assay::extract {

std::string_view CommandReader::take_until(size_t end) {
  const std::string_view taken = text_.substr(at_, end - at_);
  line_ += static_cast<int>(count_newlines(taken));
  at_ += taken.size();
  return taken;
}

std::string_view CommandReader::take_line() { return take_until(text_.find('\n', at_)); }

std::optional<std::string_view> CommandReader::read_bracket() {
  if (peek() != '[') return std::nullopt;
  size_t equals = 0;
  while (peek(1 + equals) == '=') ++equals;
  if (peek(1 + equals) != '[') return std::nullopt;
  at_ += equals + 2;
  const size_t start = at_;
  for (size_t close = text_.find(']', at_); close != std::string_view::npos;
       close = text_.find(']', close + 1)) {
    const size_t after = text_.find_first_not_of('=', close + 1);
    if (after == close + 1 + equals && text_[after] == ']') {
      take_until(after + 1);
      return text_.substr(start, close - start);
    }
  }
  return take_until(text_.size());
}

void CommandReader::skip_blanks(bool keeps_comments) {
  while (at_ < text_.size()) {
    if (is_space(peek())) {
      if (text_[at_++] == '\n') ++line_;
      continue;
    }
    if (peek() != '#') return;
    ++at_;
    if (read_bracket()) continue;
    const std::string_view comment = take_line();
    if (keeps_comments && line_ != last_code_line_) comments_.push_back({comment, line_});
  }
}

size_t CommandReader::closing_quote(size_t open) const {
  size_t at = open + 1;
  while (at < text_.size() && text_[at] != '"') at += text_[at] == '\\' ? 2 : 1;
  return std::min(at, text_.size());
}

// CMake still accepts the old forms -Da="b c" and $(NAME) as parts of one argument.
std::string_view CommandReader::read_unquoted() {
  size_t end = at_;
  while (end < text_.size()) {
    const char c = text_[end];
    if (is_space(c) || c == '(' || c == ')' || c == '#') break;
    if (c == '"') {
      const size_t close = closing_quote(end);
      if (contains(text_.substr(end, close - end), "\n")) break;
      end = close;
    } else if (c == '\\') {
      ++end;
    } else if (text_.substr(end).starts_with("$(")) {
      size_t close = end + 2;
      while (close < text_.size() && is_word_char(text_[close])) ++close;
      if (close < text_.size() && text_[close] == ')') end = close;
    }
    ++end;
  }
  return take_until(end);
}

CMakeArgument CommandReader::read_argument() {
  using Kind = CMakeArgument::Kind;
  const int line = line_;
  if (const auto bracket = read_bracket()) {
    std::string text = replace_all(*bracket, "\r\n", "\n");
    if (text.starts_with('\n')) text.erase(0, 1);
    return {std::move(text), line, Kind::kBracket};
  }
  if (peek() != '"') return {std::string(read_unquoted()), line, Kind::kUnquoted};
  const std::string_view quoted = take_until(closing_quote(at_)).substr(1);
  take_until(at_ + 1);
  return {replace_all(quoted, "\r\n", "\n"), line, Kind::kQuoted};
}

bool CommandReader::has_more() {
  skip_blanks(true);
  return at_ < text_.size();
}

bool CommandReader::is_at_line_end() const {
  const size_t next = text_.find_first_not_of(" \t\r", at_);
  return next == std::string_view::npos || text_[next] == '\n' || text_[next] == '#';
}

std::optional<CMakeCommand> CommandReader::read_command() {
  const size_t start = at_;
  while (is_word_char(peek())) ++at_;
  CMakeCommand command{.name = to_lower(text_.substr(start, at_ - start)), .line = line_};
  while (peek() == ' ' || peek() == '\t') ++at_;
  if (!is_identifier(command.name) || peek() != '(') {
    take_line();
    return std::nullopt;
  }
  ++at_;
  for (int depth = 1;;) {
    skip_blanks(false);
    if (at_ >= text_.size()) return std::nullopt;
    const char c = peek();
    if (c != '(' && c != ')') {
      command.arguments.push_back(read_argument());
      continue;
    }
    ++at_;
    depth += c == '(' ? 1 : -1;
    if (depth == 0) break;
    command.arguments.push_back({std::string(1, c), line_});
  }
  last_code_line_ = line_;
  return command;
}

}  // namespace assay::extract
