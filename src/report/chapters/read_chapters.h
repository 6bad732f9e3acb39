#pragma once

#include <vector>

#include "report/chapters/chapter.h"
#include "report/chapters/material.h"

namespace assay::report {

/// Runs the scripts of reports/chapters/ and words their rows. The verdict comes first.
std::vector<Chapter> read_chapters(const Material& input);

}  // namespace assay::report
