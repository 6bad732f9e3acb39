#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "resolve/cmake/work.h"
#include "support/name_map.h"

namespace assay::resolve::cmake {

/// A formula over the conditions that cannot be decided. Equal formulas have equal numbers.
using Guard = uint32_t;
constexpr Guard kNever = 0;
constexpr Guard kAlways = 1;

/// Keeps guards as a reduced ordered binary decision diagram, with the newest condition on top.
class Guards {
 public:
  explicit Guards(Work& work);

  /// The same `key` gives the same condition; `text` is how it is shown.
  Guard condition(const std::string& key, std::string_view text);
  Guard both(Guard a, Guard b) { return choose(a, b, kNever); }
  Guard either(Guard a, Guard b) { return choose(a, kAlways, b); }
  Guard without(Guard a, Guard b) { return choose(b, kNever, a); }
  Guard negate(Guard a) { return choose(a, kNever, kAlways); }
  bool overlap(Guard a, Guard b) { return both(a, b) != kNever; }
  /// The most conditions that must be known to decide it.
  uint32_t depth(Guard guard) const { return nodes_[guard].depth; }

  /// In the syntax of if(); empty for kAlways. A long formula ends in "...".
  std::string describe(Guard guard);

 private:
  struct Node {
    uint32_t condition = 0;  ///< Counts from 1; 0 in the two constants.
    Guard if_false = kNever;
    Guard if_true = kNever;
    uint32_t depth = 0;

    bool operator==(const Node&) const = default;
  };
  struct Choice {
    Guard test = kNever, yes = kNever, no = kNever, result = kNever;
  };
  /// A conjunction; a negative number is a negated condition.
  using Term = std::vector<int64_t>;

  /// Where the node's number is kept, or the free place where it would be.
  Guard& number_of(const Node& node);
  Guard node(uint32_t condition, Guard if_false, Guard if_true);
  Guard assuming(Guard guard, uint32_t condition, bool value) const;
  Guard choose(Guard test, Guard yes, Guard no);
  Guard cover(Guard least, Guard most, Term& term, std::vector<Term>& terms);
  std::string spell(const Term& term) const;
  Guard older_factor(Guard guard);
  std::string describe_between(Guard least, Guard most, bool is_alone);

  Work& work_;
  std::vector<Node> nodes_;
  std::vector<Guard> numbers_;  ///< An open hash table of `nodes_`, in which kNever is free.
  std::vector<Choice> recent_;
  NameMap<Guard> conditions_;
  std::vector<std::string> texts_;
};

}  // namespace assay::resolve::cmake
