#pragma once

#include <cstdint>
#include <vector>

#include "extract/cpp/guards.h"
#include "extract/cpp/tokens.h"

namespace assay::extract {

/// Chooses which #if branches the parser reads together.
///
/// Branches made of whole declarations or statements are read one after another. Where they are
/// alternatives for a part of one, or open or close brackets, a reading takes just one of them.
class Branches {
 public:
  explicit Branches(const TokenizedFile& file);

  /// The positions of one reading's tokens. It prefers branches with tokens not yet seen, and has
  /// none from #if 0.
  std::vector<uint32_t> choose(const std::vector<bool>& seen) const;

 private:
  struct Branch {
    Condition condition;
    uint32_t begin = 0;
    uint32_t end = 0;
    int64_t opened = 0;  ///< Zero if its brackets balance.
  };
  struct Group {
    std::vector<Branch> branches;
    bool is_unbalanced = false;
    bool takes_one = false;
  };
  class Assumptions;

  /// Returns what the group leaves open, going by its first live branch.
  int64_t classify(Group& group) const;

  const std::vector<Token>& code_;
  std::vector<Group> groups_;  ///< In the order of their #if.
};

}  // namespace assay::extract
