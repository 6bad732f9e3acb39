#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "compare/impact/impact.h"
#include "compare/impact/test_names.h"

namespace assay::compare {

/// The files of a revision, and the test cases in them.
class Suite {
 public:
  struct Case {
    TestCase test;
    int line = 0;
    int end_line = 0;
  };
  struct Member {
    std::string path;
    std::string module;
    bool is_test = false;
    std::vector<Case> cases;
    std::vector<std::string> ctest_names;
    std::vector<int> users;  ///< The files that include or import it.
  };

  explicit Suite(const store::Database& database);

  const std::vector<Member>& files() const { return files_; }
  /// -1 if there is none.
  int find(const std::string& path) const;
  const TestNames& names() const { return names_; }
  /// The cases around a line; for a line of a fixture or a helper, none.
  std::vector<size_t> cases_at(int file, int line) const;

 private:
  std::vector<Member> files_;
  std::map<std::string, int> ids_;
  TestNames names_;
};

/// The tests that were picked, each file at its least distance.
class Selection {
 public:
  explicit Selection(const Suite& suite) : suite_(suite) {}

  /// No cases stand for the whole file. One that has no tests is not taken.
  /// Of two files at one distance, that with the greater sum of weights comes first.
  void add(int file, const std::vector<size_t>& cases, int distance, const std::string& reason,
           int64_t weight = 1);
  /// Brings a file that is picked already forward, with the cases and the reason that it has.
  void promote(int file, int distance, int64_t weight);
  void merge(const Selection& other);
  bool has(int file) const { return picks_.contains(file); }
  size_t size() const { return picks_.size(); }
  std::vector<TestFile> nearest_first() const;

 private:
  struct Pick {
    int distance = 0;
    int64_t weight = 0;
    std::string reason;
    std::set<size_t> cases;
  };

  const Suite& suite_;
  std::map<int, Pick> picks_;
};

}  // namespace assay::compare
