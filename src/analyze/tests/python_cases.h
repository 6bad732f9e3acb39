#pragma once

#include "analyze/tests/python_bodies.h"
#include "analyze/tests/test_case.h"

namespace assay::analyze::tests {

/// Adds what unittest or pytest would run from a file, inherited methods too.
void find_python_cases(FileId file, Linker& linker, PythonBodies& bodies, TestCases& cases);

}  // namespace assay::analyze::tests
