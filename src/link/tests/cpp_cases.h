#pragma once

#include "link/tests/cpp_bodies.h"
#include "link/tests/test_case.h"

namespace assay::link::tests {

/// Adds the tests that a C++ file defines with a macro.
void find_cpp_cases(FileId file, Linker& linker, CppBodies& bodies, TestCases& cases);

}  // namespace assay::link::tests
