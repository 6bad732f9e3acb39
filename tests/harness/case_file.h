#pragma once

// The .case files of fixtures/, whose format docs/extending.md gives.

#include <string>
#include <vector>

namespace assay::testing {

struct Step {
  std::string verb;
  std::string argument;
  std::string body;
  int line = 0;
};

struct Case {
  std::string file;  ///< From the project's root.
  int line = 0;
  std::string kind;
  std::vector<Step> steps;
};

/// Sorted by file and line.
std::vector<Case> all_cases();

}  // namespace assay::testing
