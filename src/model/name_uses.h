#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace assay {

struct NameUse {
  enum class Before : uint8_t { kOther, kMemberAccess, kScope };
  enum class After : uint8_t { kOther, kParenthesis, kAngle };

  int line = 0;
  Before before = Before::kOther;
  After after = After::kOther;
  /// For kScope, the position from 1 among the identifiers of the name before the `::`, or 0.
  uint32_t qualifier = 0;
};

/// Where a C-family file's live code has each name of several words, apart from the standard
/// library's and those after `class`. There are millions in a tree, so each takes a byte or two.
class NameUses {
 public:
  /// Takes the uses of each of CppStructure::identifiers in turn, in the order of their lines.
  void append(std::span<const NameUse> uses);
  void for_each(std::string_view identifiers,
                const std::function<void(std::string_view name, NameUse)>& visit) const;

  void serialize(auto& archive) { archive(packed_); }

 private:
  std::string packed_;
};

}  // namespace assay
