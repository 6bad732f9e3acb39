#pragma once

#include "resolve/build/build_targets.h"
#include "resolve/cmake/evaluator.h"

namespace assay::resolve {

/// Collects CMake's libraries and programs, with their sources and links under any condition.
class CmakeTargets : public cmake::Observer {
 public:
  bool see(cmake::State& state, const CMakeCommand& command) override;
  /// A link to an alias becomes one to the target behind it.
  BuildTargets take();

 private:
  bool define(cmake::State& state, const CMakeCommand& command, const std::string& name);

  BuildTargets targets_;
  StringMap<std::string> aliases_;
};

}  // namespace assay::resolve
