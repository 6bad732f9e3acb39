#pragma once

#include <string>

#include "report/review/review.h"
#include "rules/rule.h"

namespace assay::report {

/// Plain text, with a list of findings that is also Markdown. `rule` is null for a user's rule,
/// whose file the index does not hold, and `result` is null if no scan has run it.
std::string explain_rule(const rules::Rule* rule, const RuleReview* result, bool as_markdown);
/// From the dimension's score down to its measures, their files and the findings of each rule.
std::string explain_dimension(const DimensionReview& dimension, const std::string& standing,
                              bool as_markdown);
std::string explain_measure(const MeasureReview& measure, const DimensionReview& dimension,
                            bool as_markdown);

}  // namespace assay::report
