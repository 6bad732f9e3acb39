#pragma once

// The forms in which `diff` and `trend` print their results.

#include <string>

#include "compare/diff.h"
#include "compare/trend.h"
#include "report/text_style.h"

namespace assay::report {

std::string render_diff_text(const compare::Diff& diff, const TextStyle& style);
/// Short enough for a comment on a pull request.
std::string render_diff_markdown(const compare::Diff& diff);
std::string render_diff_json(const compare::Diff& diff);
std::string render_diff_sarif(const compare::Diff& diff);

std::string render_trend_table(const compare::Trend& trend, const TextStyle& style);
std::string render_trend_markdown(const compare::Trend& trend);
std::string render_trend_csv(const compare::Trend& trend);
std::string render_trend_json(const compare::Trend& trend);

}  // namespace assay::report
