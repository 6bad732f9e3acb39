#pragma once

#include <optional>
#include <vector>

#include "analyze/conform/discovery.h"
#include "model/rows.h"
#include "resolve/context.h"

namespace assay::analyze::conform {

/// What the user gives beside the tree.
struct Inputs {
  std::optional<File> design;  ///< Stands in for the operator's own designs; has Details::kBody.
  std::vector<File> template_files;  ///< With paths from the template's root, and kLineDigests.
};

/// What read_operators needs beyond the facts that every file has.
std::vector<DetailRequest> details_needed(const Tree& tree,
                                          const std::vector<OperatorFolder>& folders,
                                          const Inputs& inputs);

/// The files whose names read_operators needs traced, sorted.
std::vector<FileId> traces_needed(const Tree& tree, const std::vector<OperatorFolder>& folders);

/// Adds the operators with their claims and facts. Throws Error if there are inputs and more than
/// one operator.
void read_operators(const resolve::Context& context, const std::vector<OperatorFolder>& folders,
                    const Inputs& inputs, Rows& rows);

}  // namespace assay::analyze::conform
