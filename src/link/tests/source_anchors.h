#pragma once

#include "link/tests/anchors.h"

namespace assay::link::tests {

/// Writes, for each C-family source file, the best sign that some test exercises it.
void write_source_anchors(const Linker& linker, Anchors& anchors, Rows& rows);

}  // namespace assay::link::tests
