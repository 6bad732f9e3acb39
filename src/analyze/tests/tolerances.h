#pragma once

#include "analyze/tests/bodies.h"
#include "model/rows.h"

namespace assay::analyze::tests {

/// Writes the literal tolerances of a test file.
void write_tolerances(FileId file, Linker& linker, Rows& rows);
void write_dropped_comparisons(FileId file, Linker& linker, Rows& rows);

}  // namespace assay::analyze::tests
