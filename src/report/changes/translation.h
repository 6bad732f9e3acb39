#pragma once

// Each gives its argument with the English prose in the language of the reports. Ids stay.

#include "report/changes/field_formats.h"
#include "report/changes/formats.h"

namespace assay::report {

compare::ApiDiff in_language(compare::ApiDiff api);
compare::Diff in_language(compare::Diff diff);
compare::Trend in_language(compare::Trend trend);
compare::Field in_language(compare::Field field);

}  // namespace assay::report
