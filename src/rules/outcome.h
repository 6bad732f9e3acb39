#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/tree.h"
#include "rules/rule.h"

namespace assay::rules {

struct Finding {
  FileId file = 0;
  int line = 1;
  std::string symbol;
  std::string message;
  std::string severity;
  std::string identity;
  std::string cause;
  std::string commit;
  double amount = 1;
  std::optional<double> stake;
  std::string fingerprint;
  std::string suppression;  ///< The reason why it is accepted, if it is.
  std::string suppressed_at;
};

/// What one rule found in one revision.
struct Outcome {
  const Rule* rule = nullptr;
  std::string missing_input;  ///< Why the rule is unavailable, if it is.
  std::vector<Finding> findings;
  std::map<std::string, double> population;  ///< By module.
};

/// Gives the findings fingerprints that hold no line number, and a path only to tell twins apart.
void assign_fingerprints(Outcome& outcome, const Tree& tree);
/// Marks the findings that the settings or a comment in the source accept.
void apply_suppressions(Outcome& outcome, const Tree& tree, const config::Config& config);

}  // namespace assay::rules
