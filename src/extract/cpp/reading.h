#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "extract/cpp/tokens.h"

namespace assay::extract {

/// The tokens of one choice of #if branches, with their brackets paired.
class Reading {
 public:
  Reading(const TokenizedFile& file, std::vector<uint32_t> positions);

  size_t size() const { return positions_.size(); }
  bool braces_balance() const { return pairs_.braces_balance; }
  const BracketPairs& pairs() const { return pairs_; }
  Language language() const { return file_.language; }
  /// The block that the macro at `at` opens, or null.
  const HiddenBlock* hidden_block(size_t at) const;

  /// Past the end stands a token with no text. Throws Error once the parser has looked at the
  /// tokens so often that it cannot be running in linear time.
  const Token& operator[](size_t at) const {
    if (--looks_left_ == 0) refuse();
    return at < size() ? file_.code[positions_[at]] : kEnd;
  }
  /// Its position in TokenizedFile::code; past the end, the last token's.
  uint32_t position(size_t at) const { return positions_[std::min(at, size() - 1)]; }
  /// One past the token, or past the whole group if it opens one.
  size_t after(size_t at) const { return at < size() ? pairs_.after[at] : at + 1; }
  /// One past the template arguments that open at `at`; `at` itself if none do.
  size_t after_angles(size_t at) const;
  /// Like after(), but a name takes its template arguments along.
  size_t after_term(size_t at) const;
  /// Whether no declaration can go on here: at a semicolon, a closing brace or the end.
  bool ends_declaration(size_t at) const;
  bool starts_line(size_t at) const { return at == 0 || (*this)[at - 1].line < (*this)[at].line; }
  std::string spell(size_t begin, size_t end) const;

 private:
  static constexpr Token kEnd{};

  [[noreturn]] static void refuse();
  size_t match_angles(size_t at, bool spaced_is_comparison) const;

  const TokenizedFile& file_;
  std::vector<uint32_t> positions_;
  BracketPairs pairs_;
  mutable size_t looks_left_;
};

}  // namespace assay::extract
