#pragma once

#include "analyze/tests/case_macros.h"
#include "analyze/tests/cpp_bodies.h"
#include "analyze/tests/test_case.h"

namespace assay::analyze::tests {

/// Adds the tests that a C++ file defines with a macro.
void find_cpp_cases(FileId file, Linker& linker, const CaseMacros& macros, CppBodies& bodies,
                    TestCases& cases);

}  // namespace assay::analyze::tests
