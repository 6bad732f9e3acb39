#pragma once

#include "link/tests/python_bodies.h"
#include "link/tests/test_case.h"

namespace assay::link::tests {

/// Adds what unittest or pytest would run from a file, inherited methods too.
void find_python_cases(FileId file, Linker& linker, PythonBodies& bodies, TestCases& cases);

}  // namespace assay::link::tests
