#pragma once

#include <string>
#include <vector>

#include "model/tree.h"

namespace assay::resolve {

struct IncludeEdge {
  FileId target;
  int line;
  size_t include_id;  ///< Its row in the `includes` view.
  bool is_certain;    ///< False if only a bare file name led to the header.
};

/// An include that leaves its module, also for a header that the build has yet to generate.
struct ModuleInclude {
  FileId file;
  size_t include_id;   ///< Its row in the `includes` view.
  std::string target;  ///< The header's path.
  std::string target_module;
  bool is_certain;  ///< False if only a bare file name led to the header.
};

/// The includes that resolved to one scanned file, exactly or by a heuristic.
struct IncludeGraph {
  std::vector<std::vector<IncludeEdge>> includes;  ///< By including file, in source order.
  std::vector<std::vector<FileId>> included_by;    ///< By included file, without repeats.
  std::vector<ModuleInclude> between_modules;      ///< One for each pair of file and header.
};

}  // namespace assay::resolve
