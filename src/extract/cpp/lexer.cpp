#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "assay/error.h"
#include "extract/cpp/clang_lexer.h"
#include "extract/cpp/guards.h"
#include "extract/cpp/tokens.h"
#include "support/text.h"

namespace assay::extract {
namespace {

/// Whether the space between two tokens ends a logical line.
bool breaks_line(std::string_view gap) {
  for (size_t at = 0; at < gap.size(); ++at) {
    if (gap[at] == '\n' || gap[at] == '\r') return true;
    if (gap[at] == '\\') at += std::max<size_t>(splice_length(gap.substr(at)), 1) - 1;
  }
  return false;
}

TokenKind kind_of(RawToken::Kind kind, std::string_view text) {
  constexpr std::array kPlain = {TokenKind::kPunctuation, TokenKind::kKeyword,
                                 TokenKind::kIdentifier};
  if (kind < RawToken::Kind::kLiteral) return kPlain[static_cast<size_t>(kind)];
  if (is_digit(text[0]) || text[0] == '.') return TokenKind::kNumber;
  return text.find('"') < text.find('\'') ? TokenKind::kString : TokenKind::kCharacter;
}

/// Sorts one source's raw tokens into code, comments and directives, and gives them lines.
class TokenSorter {
 public:
  explicit TokenSorter(TokenizedFile& file) : file_(file), next_break_(file.source.find('\n')) {}

  void add(const RawToken& raw) {
    const std::string_view source = file_.source;
    std::string_view text = source.substr(raw.offset, raw.length);
    const bool overruns = text.size() < raw.length;
    // libclang counts a splice that touches a token as part of it.
    while (text.starts_with('\\') && splice_length(text) != 0)
      text.remove_prefix(splice_length(text));
    if (text.empty()) return;

    const auto start = static_cast<size_t>(text.data() - source.data());
    // Mostly it is empty, or one space.
    const bool is_on_same_line =
        start - last_end_ <= static_cast<size_t>(source[start - (start > 0 ? 1 : 0)] == ' ');
    if (!is_on_same_line && breaks_line(source.substr(last_end_, start - last_end_))) {
      line_has_code_ = in_directive_ = false;
    }
    last_end_ = start + text.size();
    const int line = line_at(start);
    if (overruns && (text.starts_with("/*") || contains(text.substr(0, 4), "R\""))) {
      file_.problem = std::string(text[0] == '/' ? "the comment" : "the raw string") + " at line " +
                      std::to_string(line) + " never ends";
    }
    if (raw.kind == RawToken::Kind::kComment) {
      file_.comments.push_back({text, line, line_at(last_end_ - 1), position(), line_has_code_});
    } else {
      add_token(text, line, kind_of(raw.kind, text));
    }
  }

 private:
  void add_token(std::string_view text, int line, TokenKind kind) {
    const bool starts_line = !std::exchange(line_has_code_, true);
    if (starts_line && is_same(text, "#")) {
      file_.directives.push_back({.line = line, .end_line = line, .next_token = position()});
      in_directive_ = true;
      return;
    }
    if (in_directive_) file_.directives.back().end_line = line;
    if (in_directive_ && file_.directives.back().name.empty()) {
      file_.directives.back().name = text;
      return;
    }
    // Filled in place, since copying a token that was just written stalls the processor.
    Token& token = (in_directive_ ? file_.directives.back().operands : file_.code).emplace_back();
    token.text = text;
    token.line = line;
    token.kind = kind;
    token.lone_sign = Token::sign_of(text, kind);
  }

  /// Offsets must not decrease from call to call.
  int line_at(size_t offset) {
    for (; next_break_ < offset; ++line_) next_break_ = file_.source.find('\n', next_break_ + 1);
    return line_;
  }

  uint32_t position() const { return static_cast<uint32_t>(file_.code.size()); }

  TokenizedFile& file_;
  size_t next_break_;
  size_t last_end_ = 0;
  int line_ = 1;
  bool line_has_code_ = false;
  bool in_directive_ = false;
};

}  // namespace

void tokenize(std::span<const std::string_view> sources,
              const std::function<void(size_t, TokenizedFile&)>& take) {
  if (sources.empty()) return;
  std::vector<Token> spare;
  lex_with_clang(sources, [&](size_t index, std::span<const RawToken> tokens) {
    spare.clear();
    TokenizedFile file{.source = sources[index], .code = std::move(spare)};
    file.code.reserve(tokens.size());
    TokenSorter sorter(file);
    for (const RawToken& token : tokens) sorter.add(token);
    try {
      assign_guards(file);
    } catch (const Error& error) {
      file = {.source = file.source, .guards = {""}, .problem = error.what()};
    }
    take(index, file);
    spare = std::move(file.code);
  });
}

std::vector<TokenizedFile> tokenize(std::span<const std::string_view> sources) {
  std::vector<TokenizedFile> files;
  tokenize(sources, [&](size_t, TokenizedFile& file) { files.push_back(std::move(file)); });
  return files;
}

}  // namespace assay::extract
