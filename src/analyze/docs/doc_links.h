#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/mention.h"
#include "model/tree.h"

namespace assay::analyze {

/// A mention of something that the tree lacks.
struct AbsentName {
  size_t reference = 0;  ///< Its row in `doc_reference`.
  FileId file = 0;
  const Mention* mention = nullptr;
  /// For a path or a link, the paths from the root that it may have meant.
  std::vector<std::string> paths;
  /// For a symbol, files that may once have declared it, the likeliest first.
  std::vector<FileId> homes;
  /// Other code still has the name, so only its removal from the first home counts.
  bool has_namesake = false;
  /// Code uses a macro of its family that nothing declares, so a generator may write them all.
  bool has_undeclared_kin = false;
};

/// What the history is asked about.
struct DocLinks {
  std::vector<AbsentName> absent;
};

}  // namespace assay::analyze
