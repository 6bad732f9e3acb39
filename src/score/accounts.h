#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/tree.h"
#include "rules/measure.h"
#include "rules/outcome.h"
#include "score/policy.h"

namespace assay::score {

/// One measure of one revision, with the places that it is the sum of.
struct Account {
  Measure measure;
  rules::Measure text;  ///< Its title, unit, reason and remedy.
  std::string missing;  ///< Why it has no sum, if it has none.
  bool is_about_history = false;
  std::vector<rules::Part> parts;             ///< By file.
  std::map<std::string, double> rule_faults;  ///< What each rule's findings stand for.
};

inline Sum sum_of(const rules::Part& part) { return {part.amount, part.population}; }

/// The shipped measures, less what suppressions and settings excuse, then the rules that are
/// measures by themselves.
std::vector<Account> open_accounts(std::vector<rules::Reading> readings,
                                   const std::vector<rules::Outcome>& outcomes, const Tree& tree,
                                   const Policy& policy);

}  // namespace assay::score
