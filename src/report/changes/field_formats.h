#pragma once

// The forms in which `compare` prints its result.

#include <string>

#include "compare/field.h"
#include "report/text_style.h"

namespace assay::report {

/// As in "a is ahead of b", or "no clear difference" where the intervals overlap.
std::string describe_contest(const compare::Field& field, const compare::Contest& contest);

std::string render_field_text(const compare::Field& field, const TextStyle& style);
std::string render_field_markdown(const compare::Field& field);
std::string render_field_json(const compare::Field& field);

}  // namespace assay::report
