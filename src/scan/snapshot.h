#pragma once

#include <memory>
#include <string>
#include <vector>

#include "git/source.h"
#include "scan/scanner.h"
#include "store/index.h"

namespace assay::scan {

/// The files that a Target stands for, and what the index will know them by.
struct Snapshot {
  std::unique_ptr<git::Source> source;
  store::NewRevision revision;  ///< All but its scan key.
  std::string head;             ///< The commit that history starts from; empty if there is none.
};

Snapshot take_snapshot(const Location& location, const Target& target);

}  // namespace assay::scan
