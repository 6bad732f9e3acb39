#pragma once

// The little that a comparison of APIs needs of a header, whether as written or with its macros
// expanded.

#include <span>
#include <string_view>
#include <vector>

#include "model/syntax.h"
#include "model/token.h"

namespace assay::extract {

/// Such as `using std::swap;`, which the structure has no symbol for.
struct UsingDeclaration {
  std::string name;  ///< For inherited constructors, that of the class that inherits them.
  std::string qualified_name;
  std::string target;  ///< As written, without template arguments.
  int line = 0;
};

struct HeaderFacts {
  /// It has `cpp`, `signatures` and the definitions of `macros`, unless it is skipped. An inline
  /// namespace has Symbol::kInline.
  SyntaxFacts syntax;
  /// The tokens outside the bodies of functions and `#if 0`. They point into the source.
  std::vector<Token> outline;
  std::vector<UsingDeclaration> usings;
};

/// Many at once are faster. Nothing is thrown.
std::vector<HeaderFacts> extract_headers(std::span<const std::string_view> sources);

}  // namespace assay::extract
