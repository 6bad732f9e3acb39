#pragma once

#include <set>
#include <string>

#include "model/rows.h"
#include "resolve/build/build_facts.h"
#include "resolve/cmake/evaluator.h"

namespace assay::resolve {

/// How a later stage watches the one evaluation of the build.
class FetchObserver {
 public:
  virtual ~FetchObserver() = default;
  /// Called once, before the first command.
  virtual cmake::Observer& start(cmake::State& state) = 0;
  /// Called after the last. Returns the files that declare something that is fetched.
  virtual std::set<FileId> finish(const std::string& project_name, Rows& rows) = 0;
};

/// Evaluates CMake and Bazel for options, targets, inputs and generated files. Of C-family code it
/// reads only what one call of `search` gives.
BuildFacts resolve_build(const Tree& tree, FetchObserver& fetches, const CodeSearch& search,
                         Rows& rows);

}  // namespace assay::resolve
