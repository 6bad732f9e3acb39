#pragma once

#include <string_view>

#include "analyze/tests/cpp_bodies.h"
#include "analyze/tests/test_case.h"
#include "support/name_map.h"

namespace assay::analyze::tests {

/// Finds the C++ tests that no macro heads: a program with its own `main`, and the functions and
/// classes that a project's own harness runs.
class PlainCases {
 public:
  PlainCases(Linker& linker, CppBodies& bodies);

  /// For a file in which no macro starts a test.
  void find(FileId file, TestCases& cases);

 private:
  class Reader;

  /// What the test files do with a name.
  struct Usage {
    bool is_called = false;      ///< Other than by a runner.
    bool is_registered = false;  ///< It is handed to something that adds a test.
  };

  void read_usage(FileId file);
  bool is_runner(FileId file) const;

  Linker& linker_;
  CppBodies& bodies_;
  NameMap<Usage> usage_;
  StringSet folders_of_parts_;  ///< Those above a test file that needs another file's `main`.
};

}  // namespace assay::analyze::tests
