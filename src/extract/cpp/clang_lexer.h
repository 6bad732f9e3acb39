#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

namespace assay::extract {

/// A token or comment as libclang cuts it. One that is never closed runs past its source's end.
struct RawToken {
  enum class Kind : uint8_t { kPunctuation, kKeyword, kIdentifier, kLiteral, kComment };

  uint32_t offset = 0;
  uint32_t length = 0;
  Kind kind = Kind::kPunctuation;
};

/// The length of the backslash and line break that the text starts with, or 0.
size_t splice_length(std::string_view text);

/// Calls `take` with each source's position and tokens. No directive is ever obeyed, and no
/// source's tokens depend on another's.
void lex_with_clang(std::span<const std::string_view> sources,
                    const std::function<void(size_t, std::span<const RawToken>)>& take);

}  // namespace assay::extract
