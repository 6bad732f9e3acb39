#pragma once

// What a change touches, for its reviewer.

#include <string>
#include <vector>

#include "compare/api/changes.h"
#include "scan/scanner.h"

namespace assay::compare {

struct ChangedSymbol {
  std::string change;  ///< added, removed or changed.
  std::string kind;
  std::string qualified_name;
  std::string path;  ///< In BASE for a removal, else in HEAD.
  int line = 0;
};

struct Caller {
  std::string module;
  std::string name;
  std::string target;
  std::string path;
  int line = 0;
};

struct TouchedOperator {
  std::string kind;
  std::string name;
  std::string device;
  std::string path;
  int line = 0;
};

struct Owner {
  std::string name;
  std::string source;  ///< CODEOWNERS or blame.
  int files = 0;
  int lines = 0;  ///< Those of the changed files that they wrote.
};

struct TestCase {
  std::string suite;
  std::string name;
  std::string framework;
};

struct TestFile {
  std::string path;
  int distance = 0;
  std::string reason;
  bool is_whole = false;  ///< Whether `cases` has all of them.
  std::vector<TestCase> cases;
  std::vector<std::string> ctest_names;  ///< The tests of `add_test` that run it.
};

struct Impact {
  std::string name;
  std::string base;
  std::string head;
  std::vector<std::string> files;
  std::vector<ChangedSymbol> symbols;
  std::vector<Caller> callers;  ///< Outside tests, by module.
  ApiDiff api;
  std::vector<TouchedOperator> operators;
  std::vector<Owner> owners;
  std::vector<TestFile> tests;  ///< The nearest first.
  int suite_files = 0;
  int suite_cases = 0;
  int farther_files = 0;    ///< Test files that reach the change too, and are not listed.
  int unresolved_uses = 0;  ///< Of the changed functions' names.
  std::vector<std::string> untested_files;  ///< Changed code or build files that led to no test.
  std::vector<std::string> notices;
};

/// `revisions` is as for `diff`.
Impact find_impact(scan::Scanner& scanner, const std::vector<std::string>& revisions, bool worktree,
                   bool lists_all_tests);

}  // namespace assay::compare
