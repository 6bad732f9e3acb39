#pragma once

#include <vector>

#include "model/tree.h"

namespace assay::link {

struct IncludeEdge {
  FileId target;
  int line;
};

/// The includes that resolved to one scanned file, exactly or by a heuristic.
struct IncludeGraph {
  std::vector<std::vector<IncludeEdge>> includes;  ///< By including file, in source order.
  std::vector<std::vector<FileId>> included_by;    ///< By included file, without repeats.
};

}  // namespace assay::link
