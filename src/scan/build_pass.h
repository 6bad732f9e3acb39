#pragma once

#include <string>

#include "analyze/context.h"
#include "model/rows.h"

namespace assay::scan {

/// The last result of the build pass, which a revision with the same inputs takes over.
struct BuildCache {
  std::string settings;  ///< All that the pass reads outside the tree.
  std::string bytes;     ///< Empty if there is none.
  bool is_new = false;   ///< Whether the pass ran, and replaced the bytes.
};

/// The first pass: resolves the build, with the third parties as its observer.
void run_build_pass(analyze::Context& context, BuildCache& cache, Rows& rows);

}  // namespace assay::scan
