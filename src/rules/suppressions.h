#pragma once

#include <string>
#include <vector>

#include "config/config.h"
#include "rules/outcome.h"

namespace assay::rules {

/// Gives the findings their fingerprints, and marks those that the settings or a comment accept.
void identify_and_suppress(Outcome& outcome, const Tree& tree, const config::Config& config);

/// A sentence for each suppression that matches nothing although its rules ran, and for each
/// fingerprint that matches several findings.
std::vector<std::string> suppression_notices(const std::vector<Outcome>& outcomes, const Tree& tree,
                                             const config::Config& config);

}  // namespace assay::rules
