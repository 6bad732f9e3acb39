#pragma once

#include <string>
#include <vector>

#include "config/config.h"
#include "model/tree.h"
#include "rules/outcome.h"
#include "rules/script_runner.h"
#include "support/progress.h"
#include "support/workers.h"

namespace assay::rules {

/// A revision whose facts are stored.
struct Subject {
  ScriptRunner& runner;  ///< One for rules and measures, since a connection is slow to open.
  store::RevisionId revision;
  const Tree& tree;
  const config::Config& config;
  std::string missing_history;  ///< Why rules cannot use the history, if they cannot.
};

/// One outcome for each rule; one that passes a limit is unavailable. Throws Error with the file
/// and line of a rule that is broken.
std::vector<Outcome> run_rules(const std::vector<Rule>& rules, const Subject& subject,
                               const Workers& workers, Progress& progress);

}  // namespace assay::rules
