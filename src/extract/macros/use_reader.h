#pragma once

#include <vector>

#include "extract/cpp/tokens.h"
#include "model/macro_facts.h"

namespace assay::extract {

/// Reads a macro use as the preprocessor would, through one branch of each #if at a time.
class UseReader {
 public:
  struct Reading {
    std::vector<PackedTokens> variants;  ///< Empty if the parentheses never close.
    size_t end = 0;                      ///< One past the last token.
    size_t resume = 0;  ///< Where the next use may start: before `end` if it left its own branch.
  };

  explicit UseReader(const TokenizedFile& file);

  /// From `start` to the end of the first parentheses, and with `chained` on through `.call(...)`.
  Reading read(size_t start, bool chained);

 private:
  /// An #if, #elif, #else or #endif.
  struct Fork {
    size_t token = 0;
    size_t next = 0;  ///< The following fork of the same #if; itself for the last.
    bool opens = false;
    bool closes = false;
  };

  struct Cursor {
    size_t token = 0;
    size_t fork = 0;
    size_t branch = 0;         ///< Which branch of each #if to take.
    size_t most_branches = 1;  ///< Of any #if met so far.
    int depth = 0;
    size_t left_at = 0;  ///< Where the branch that holds the start ended, if it did.
  };

  void follow_forks(Cursor& cursor);
  PackedTokens read_variant(Cursor& cursor, bool chained, size_t& end);

  const std::vector<Token>& code_;
  std::vector<Fork> forks_;
  long steps_left_;
};

}  // namespace assay::extract
