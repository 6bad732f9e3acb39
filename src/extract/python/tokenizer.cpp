#include "extract/python/tokenizer.h"

#include <algorithm>
#include <optional>

#include "assay/error.h"
#include "support/text.h"

namespace assay::extract::python {
namespace {

constexpr int kTabWidth = 8;

constexpr bool is_high(char c) { return static_cast<unsigned char>(c) >= 0x80; }
constexpr bool is_name_char(char c) { return is_word_char(c) || is_high(c); }
constexpr bool is_quote(char c) { return c == '"' || c == '\''; }

bool is_string_prefix(std::string_view word) {
  return word.size() <= 2 && word.find_first_not_of("rRbBuUfFtT") == std::string_view::npos;
}

bool has_fields(std::string_view prefix) {
  return prefix.find_first_of("fFtT") != std::string_view::npos;
}

void check_nesting(size_t depth) {
  if (depth > kMostNesting)
    throw Error("nested more than " + std::to_string(kMostNesting) + " deep");
}

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view source) : source_(source) {
    result_.tokens.reserve(source.size() / 6);
  }

  TokenizedModule run() {
    start_physical_line();
    while (at_ < source_.size()) step();
    end_logical_line();
    return std::move(result_);
  }

 private:
  char peek(size_t ahead = 0) const {
    return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\0';
  }

  void step() {
    const char c = source_[at_];
    if (is_space(c) && c != '\n') {
      ++at_;
    } else if (c == '\n') {
      ++at_;
      ++line_;
      start_physical_line();
    } else if (is_digit(c) || (c == '.' && is_digit(peek(1)))) {
      read_number();
    } else if (is_name_char(c) || (c == '.' && is_name_char(peek(1)))) {
      read_name();
    } else if (is_quote(c)) {
      read_string({});
    } else if (c == '#') {
      const std::string_view rest = source_.substr(at_);
      result_.comments.push_back({rest.substr(0, rest.find('\n')), line_});
      at_ += result_.comments.back().text.size();
    } else if (c == '\\') {
      skip_escape();
    } else {
      read_sign(c);
    }
  }

  void start_physical_line() {
    int indent = 0;
    for (char c = peek(); c == ' ' || c == '\t' || c == '\f'; ++at_, c = peek()) {
      indent = c == ' ' ? indent + 1 : c == '\t' ? (indent / kTabWidth + 1) * kTabWidth : 0;
    }
    // These keywords never occur in brackets, so one ends the statement that left some open.
    const std::string_view rest = source_.substr(at_);
    if (open_.empty() || rest.starts_with("def ") || rest.starts_with("class ")) {
      end_logical_line();
      current_.indent = indent;
    }
  }

  void end_logical_line() {
    if (!open_.empty()) report("bracket", result_.tokens[open_[0]].line);
    while (!open_.empty()) close_bracket(")");
    current_.size = static_cast<uint32_t>(result_.tokens.size()) - current_.first;
    if (current_.size > 0) result_.lines.push_back(current_);
    current_.first += current_.size;
  }

  void report(std::string_view what, int line) {
    if (!result_.problem.empty()) return;
    result_.problem = "unclosed " + std::string(what) + " at line " + std::to_string(line);
  }

  void push(Token::Kind kind, std::string_view text, int line) {
    Token& token = result_.tokens.emplace_back();
    token.text = text;
    token.line = line;
    token.kind = kind;
    current_.end_line = line_;
  }

  void close_bracket(std::string_view text) {
    result_.tokens.push_back({text, line_, 1, Token::Kind::kClose});
    result_.tokens[open_.back()].length =
        static_cast<uint32_t>(result_.tokens.size() - open_.back());
    open_.pop_back();
  }

  void read_sign(char c) {
    const size_t start = at_++;
    if (c == '(' || c == '[' || c == '{') {
      open_.push_back(result_.tokens.size());
      check_nesting(open_.size());
      push(Token::Kind::kOpen, source_.substr(start, 1), line_);
    } else if (c == ')' || c == ']' || c == '}') {
      if (!open_.empty()) close_bracket(source_.substr(start, 1));
      current_.end_line = line_;
    } else {
      if (peek() == '=' && c != ',' && c != ';') ++at_;
      push(Token::Kind::kOperator, source_.substr(start, at_ - start), line_);
    }
  }

  void read_number() {
    const size_t start = at_++;
    while (is_word_char(peek()) || peek() == '.' ||
           ((peek() == '-' || peek() == '+') && (source_[at_ - 1] | ' ') == 'e')) {
      ++at_;
    }
    push(Token::Kind::kNumber, source_.substr(start, at_ - start), line_);
  }

  void read_name() {
    const size_t start = at_++;
    while (is_name_char(peek()) || (peek() == '.' && is_name_char(peek(1)))) ++at_;
    const std::string_view word = source_.substr(start, at_ - start);
    if (is_quote(peek()) && is_string_prefix(word)) {
      read_string(word);
    } else {
      push(Token::Kind::kName, word, line_);
    }
  }

  void read_string(std::string_view prefix) {
    const int line = line_;
    push(Token::Kind::kString, skip_string(has_fields(prefix), 0), line);
  }

  void skip_escape() {
    ++at_;
    if (peek() == '\r') ++at_;
    if (peek() == '\n') ++line_;
    if (peek() != '{' && at_ < source_.size()) ++at_;
  }

  /// In GBK and Shift-JIS the second byte of a character may be that of a backslash.
  void skip_high_bytes() {
    const size_t start = at_;
    while (is_high(peek())) ++at_;
    if (peek() != '\\' || (at_ - start) % 2 == 0) return;
    if (!is_utf8_) is_utf8_ = to_valid_utf8(source_) == source_;
    if (!*is_utf8_) ++at_;
  }

  std::string_view skip_string(bool is_formatted, size_t depth) {
    check_nesting(depth);
    const int line = line_;
    const char quote = peek();
    const size_t quotes = peek(1) == quote && peek(2) == quote ? 3 : 1;
    const size_t start = at_ += quotes;
    while (at_ < source_.size()) {
      const char c = source_[at_];
      if (c == quote && (quotes == 1 || (peek(1) == quote && peek(2) == quote))) {
        at_ += quotes;
        return source_.substr(start, at_ - quotes - start);
      }
      if (c == '\n' && quotes == 1) break;
      if (c == '\\') {
        skip_escape();
      } else if (is_high(c)) {
        skip_high_bytes();
      } else if (c == '{' && is_formatted) {
        skip_field(depth);
      } else {
        line_ += c == '\n' ? 1 : 0;
        ++at_;
      }
    }
    report("string", line);
    return source_.substr(start, at_ - start);
  }

  /// Skips the expression of an f-string's field, which may hold strings in the same quotes. Its
  /// format is left to the string: a quote there is a fill character.
  void skip_field(size_t depth) {
    ++at_;
    if (peek() == '{') {
      ++at_;
      return;
    }
    for (int brackets = 0; at_ < source_.size() && peek() != '\n';) {
      const char c = peek();
      if (brackets == 0 && (c == '}' || c == ':')) return;
      if (is_quote(c)) {
        skip_string((source_[at_ - 1] | ' ') == 'f', depth + 1);
        continue;
      }
      if (c == '(' || c == '[' || c == '{') ++brackets;
      if (c == ')' || c == ']' || c == '}') --brackets;
      ++at_;
    }
  }

  std::string_view source_;
  size_t at_ = 0;
  int line_ = 1;
  std::optional<bool> is_utf8_;
  std::vector<size_t> open_;
  LogicalLine current_;
  TokenizedModule result_;
};

}  // namespace

TokenizedModule tokenize_module(std::string_view source) { return Tokenizer(source).run(); }

size_t find_outside_brackets(Tokens tokens, std::string_view spelling) {
  for (size_t i = 0; i < tokens.size(); i += tokens[i].length) {
    if (tokens[i].is(spelling)) return i;
  }
  return tokens.size();
}

std::vector<Tokens> split_at(Tokens tokens, std::string_view separator) {
  std::vector<Tokens> parts;
  while (!tokens.empty()) {
    const size_t end = find_outside_brackets(tokens, separator);
    if (end > 0) parts.push_back(tokens.first(end));
    tokens = tokens.subspan(std::min(end + 1, tokens.size()));
  }
  return parts;
}

Tokens inside(Tokens tokens, size_t open) {
  return tokens.subspan(open + 1, tokens[open].length - 2);
}

}  // namespace assay::extract::python
