#pragma once

#include <map>
#include <set>
#include <string>

#include "model/rows.h"
#include "resolve/cmake/evaluator.h"

namespace assay::resolve {

/// Collects the names under which CTest runs each test file.
class CtestEntries : public cmake::Observer {
 public:
  bool see(cmake::State& state, const CMakeCommand& command) override;
  void finish(Rows& rows) const;

 private:
  bool add_sources(const cmake::State& state, const cmake::Words& words);
  bool add_test(const cmake::Words& words);

  std::map<std::string, std::set<FileId>> sources_;  ///< The test files of each target.
  /// Of each test, the words of its command, which may be targets. No name stands for each case.
  StringMap<std::set<std::string, ShorterFirst>> runs_;
};

}  // namespace assay::resolve
