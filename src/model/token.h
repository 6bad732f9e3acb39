#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "support/text.h"

namespace assay {

enum class TokenKind : uint8_t {
  kIdentifier,
  kKeyword,
  kNumber,
  kString,
  kCharacter,
  kPunctuation
};

/// Of a C-family file. Its text points into the source, which must outlive it.
struct Token {
  std::string_view text;
  int line = 0;
  uint32_t guard = 0;   ///< Into TokenizedFile::guards.
  int32_t partner = 0;  ///< In an Outline, the distance to the bracket that it pairs with.
  TokenKind kind = TokenKind::kPunctuation;
  bool is_disabled = false;  ///< Inside #if 0.
  /// What sign() gives, since most passes ask nothing else. Set it again with `text` or `kind`.
  char lone_sign = sign_of(text, kind);

  static constexpr char sign_of(std::string_view text, TokenKind kind) {
    const int is_sign =
        static_cast<int>(kind == TokenKind::kPunctuation) & static_cast<int>(text.size() == 1);
    return static_cast<char>(outline_of(text) * is_sign);
  }

  [[gnu::always_inline]] bool is(std::string_view spelling) const {
    const bool is_sign = spelling.size() == 1 && !is_word_char(spelling[0]) && spelling[0] != '$';
    return is_sign ? lone_sign == spelling[0] : is_same(text, spelling);
  }
  bool is_word() const { return kind == TokenKind::kIdentifier || kind == TokenKind::kKeyword; }
  /// The character of a one-character operator or bracket, else zero.
  char sign() const { return lone_sign; }
  /// Whether `next`, of the same source, follows with no white space or comment between.
  bool touches(const Token& next) const { return text.data() + text.size() == next.text.data(); }
};

/// The tokens as text, spaced the same however the source was formatted.
std::string spell(std::span<const Token> tokens);

}  // namespace assay
