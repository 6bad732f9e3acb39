#include <algorithm>

#include "extract/marks/scanner.h"
#include "support/text.h"

namespace assay::extract {
namespace {

constexpr size_t kMaxSettingTokens = 60;
constexpr size_t kMaxCommentBytes = 1000;

/// A bare number; 0, 1 and 2 need no reason.
bool is_magic(std::span<const Token> value) {
  if (value.size() != 1 || value[0].kind != TokenKind::kNumber) return false;
  const std::string_view text = value[0].text;
  return !contains(text, ".") &&
         !is_one_of(text.substr(0, text.find_first_of("uUlL")), {"0", "1", "2"});
}

/// Whether a variable's name says that it sizes a launch or a tile. A named
/// constant is the remedy, not the fault.
bool names_setting(std::string_view name, bool launches) {
  if (is_constant_name(name)) return false;
  bool is_setting = false;
  for (const std::string& word : name_words(name)) {
    if (is_one_of(word, {"id", "idx", "index", "key", "mode", "warp"})) return false;
    is_setting = is_setting || is_one_of(word, {"tile", "tiles"}) ||
                 (launches && is_one_of(word, {"block", "blocks", "thread", "threads", "grid"}));
  }
  return is_setting;
}

/// The lexer gives `<<<` whole or as `<<` and `<`. Returns its tokens' count, or 0.
size_t launch_bracket(const Scanner& code, size_t position) {
  if (code.is(position, "<<<")) return 1;
  const bool is_split = code.is(position, "<<") && code.is(position + 1, "<");
  return is_split && !code.is(position - 1, "operator") ? 2 : 0;
}

class SettingFinder {
 public:
  SettingFinder(const Scanner& code, const Body& body, CodeMarks& found)
      : code_(code), body_(body), found_(found) {}

  void find(bool file_launches) {
    bool launches = false;
    for (size_t i = body_.open; file_launches && !launches && i < body_.end; ++i) {
      launches = launch_bracket(code_, i) > 0 || code_.is(i, "dim3");
    }
    for (size_t i = body_.open; i < body_.end; ++i) {
      const Token& token = code_.file.code[i];
      if (token.is_disabled) continue;
      if (token.is("=")) read_assignment(i, launches);
      if (token.is("SetBlockDim")) read_arguments(i, i + 1);
      if (!launches) continue;
      if (token.is("dim3")) read_arguments(i, code_.at(i + 1).is_word() ? i + 2 : i + 1);
      if (const size_t width = launch_bracket(code_, i)) read_launch(i, i + width);
    }
  }

 private:
  void read_assignment(size_t equals, bool launches) {
    if (code_.at(equals + 1).kind != TokenKind::kNumber || !code_.is(equals + 2, ";")) return;
    for (const size_t before : {equals - 3, equals - 4}) {
      if (is_one_of(code_.at(before).text, {"const", "constexpr"})) return;
    }
    const auto value = code_.between(equals + 1, equals + 2);
    if (is_magic(value) && names_setting(code_.at(equals - 1).text, launches)) {
      add(equals - 1, equals + 2, true);
    }
  }

  void read_arguments(size_t first, size_t open) {
    const size_t close = code_.closer(open);
    if (close == open || close - open > kMaxSettingTokens) return;
    add(first, close + 1,
        std::ranges::any_of(split_arguments(code_.between(open + 1, close)), is_magic));
  }

  void read_launch(size_t first, size_t inside) {
    size_t close = inside;
    while (close < first + kMaxSettingTokens && !code_.at(close).text.starts_with(">>")) ++close;
    auto arguments = split_arguments(code_.between(inside, close));
    arguments.resize(std::min<size_t>(arguments.size(), 2));
    add(first, code_.is(close, ">>") ? close + 2 : close + 1,
        std::ranges::any_of(arguments, is_magic));
  }

  /// Whether the last comment before the setting is in the function, and heads the run of
  /// assignments that the setting is in or has one of its numbers.
  bool is_number_discussed(size_t first, size_t end) const {
    const auto after =
        std::ranges::upper_bound(code_.comments, first, {}, &CommentBlock::next_token);
    if (after == code_.comments.begin() || std::prev(after)->next_token <= body_.open) return false;
    const size_t head = std::prev(after)->next_token;
    const auto ends_run = [](const Token& token) { return is_one_of(token.text, {"(", "{", "}"}); };
    if (first - head <= kMaxSettingTokens &&
        std::ranges::none_of(code_.between(head, first), ends_run))
      return true;
    const std::vector<std::string> words =
        name_words(std::prev(after)->source.substr(0, kMaxCommentBytes));
    return std::ranges::any_of(code_.between(first, end), [&](const Token& token) {
      return is_magic({&token, 1}) && std::ranges::count(words, token.text) > 0;
    });
  }

  void add(size_t first, size_t end, bool has_magic) {
    const int line = code_.at(first).line;
    const bool is_explained = code_.has_comment_on(line) || code_.has_comment_on(line - 1) ||
                              code_.has_comment_on(line - 2) ||
                              (has_magic && is_number_discussed(first, end));
    found_.marks.push_back({CodeMark::Kind::kLaunchSetting, line,
                            code_.symbols[body_.symbol].qualified_name,
                            has_magic && !is_explained ? spell(code_.between(first, end)) : ""});
  }

  const Scanner& code_;
  const Body& body_;
  CodeMarks& found_;
};

}  // namespace

void find_launch_settings(const Scanner& code, CodeMarks& found) {
  const std::string_view names = code.identifiers;
  const bool launches = contains(code.file.source, "<<<") || contains(names, "dim3");
  if (!launches && !contains(names, "tile") && !contains(names, "Tile") &&
      !contains(names, "SetBlockDim")) {
    return;
  }
  for (const Body& body : code.bodies) SettingFinder(code, body, found).find(launches);
}

}  // namespace assay::extract
