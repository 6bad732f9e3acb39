#pragma once

#include <map>
#include <optional>
#include <set>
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
  std::map<size_t, size_t> entry_matches;    ///< Findings, by the position of a `[[suppress]]`.
  std::set<std::pair<FileId, int>> used_comments;  ///< By file and line.
};

}  // namespace assay::rules
