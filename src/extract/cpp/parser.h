#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "extract/cpp/tokens.h"
#include "model/cpp_structure.h"

namespace assay::extract {

/// Positions in TokenizedFile::code. All are zero for a macro.
struct SymbolTokens {
  uint32_t first = 0;  ///< Where the declaration starts.
  uint32_t name = 0;
  uint32_t body = 0;  ///< The opening brace; equal to `end` if there is no body.
  uint32_t end = 0;   ///< One past the last token.
};

struct ParsedFile {
  CppStructure structure;
  std::vector<SymbolTokens> spans;  ///< One for each symbol.
  std::string problem;              ///< Why the structure is incomplete, if it is.
  /// BracketPairs::after, if one reading had every token.
  std::vector<uint32_t> after;
};

ParsedFile parse_structure(const TokenizedFile& file);

}  // namespace assay::extract
