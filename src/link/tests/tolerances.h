#pragma once

#include "link/tests/bodies.h"
#include "model/rows.h"

namespace assay::link::tests {

/// Writes the literal tolerances of a test file.
void write_tolerances(FileId file, Linker& linker, Rows& rows);

}  // namespace assay::link::tests
