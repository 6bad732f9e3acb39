#pragma once

#include <optional>
#include <vector>

#include "extract/cpp/names.h"
#include "model/cpp_structure.h"

namespace assay::extract {

/// A class, struct, union or enum, from its keyword to its body or semicolon.
struct RecordHead {
  SymbolKind kind = SymbolKind::kClass;
  std::optional<Name> name;
  uint32_t flags = 0;
  std::vector<BaseClass> bases;
  size_t body = 0;  ///< The opening brace; zero in a forward declaration.
  size_t end = 0;   ///< One past the body, or else at the semicolon.
};

bool is_record_keyword(const Token& token);
/// Nothing where the keyword at `at` only introduces a type's name, as in `struct stat info;`.
std::optional<RecordHead> read_record_head(const Reading& tokens, size_t at);
/// kNone for any word but public, protected and private.
Access access_named(std::string_view word);

}  // namespace assay::extract
