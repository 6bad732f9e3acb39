#pragma once

#include <vector>

#include "report/chapters/chapter.h"
#include "report/review/formats.h"
#include "report/review/review.h"

namespace assay::report {

/// Runs the scripts of reports/chapters/ and words their rows. The verdict comes first.
std::vector<Chapter> read_chapters(const ReportInput& input, const Review& review);

}  // namespace assay::report
