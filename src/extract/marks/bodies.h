#pragma once

#include <cstddef>
#include <vector>

#include "extract/cpp/parser.h"

namespace assay::extract {

/// A function definition, by positions in TokenizedFile::code.
struct Body {
  int symbol = 0;
  size_t first = 0;  ///< Where its head starts.
  size_t open = 0;   ///< The opening brace.
  size_t end = 0;
};

/// The function definitions that lie in no other and outside #if 0, in source order.
std::vector<Body> outermost_bodies(const TokenizedFile& file, const ParsedFile& parsed);

}  // namespace assay::extract
