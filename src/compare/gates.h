#pragma once

// Every gate of every command. Each gives a sentence for each reason to fail, and none passes on
// input that was not read.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "compare/diff.h"
#include "rules/unread.h"
#include "store/database.h"

namespace assay::compare {

using Reasons = std::vector<std::string>;

/// The reasons of a gate that was asked for: what it could not see, then what it found.
Reasons gate_failures(const std::vector<rules::Unread>& unread, const Reasons& found);

/// `scan --fail-under`, on the revision that the views show.
Reasons check_total(const store::Database& database, double least);

/// `diff --fail-on` and `--max-drop`.
class Gates {
 public:
  /// Each of `fail_on` is CONDITION or CONDITION:SEVERITY, or several with commas. Throws Error if
  /// one is unknown, or the drop is negative.
  Gates(const std::vector<std::string>& fail_on, std::optional<double> max_drop);

  Reasons check(const Diff& diff) const;

 private:
  std::vector<std::function<void(const Diff&, Reasons&)>> checks_;
};

}  // namespace assay::compare
