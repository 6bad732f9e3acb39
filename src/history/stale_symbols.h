#pragma once

#include <optional>
#include <vector>

#include "analyze/docs/doc_links.h"
#include "git/repository.h"
#include "history/name_search.h"

namespace assay::history {

/// A name that the tree lacks, and the commit that last wrote its line.
struct DatedName {
  const analyze::AbsentName* name = nullptr;
  Moment written = 0;
};

/// For each symbol, the commit that removed its declaration, if one is found.
std::vector<std::optional<NameRemoval>> find_removed_symbols(const git::Repository& repository,
                                                             const Tree& tree,
                                                             const PathHistory& history,
                                                             const std::vector<DatedName>& symbols);

}  // namespace assay::history
