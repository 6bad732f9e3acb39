#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/rows.h"
#include "resolve/context.h"

namespace assay::analyze::conform {

struct OutsideFile {
  std::string path;
  std::string text;
};

/// What the user gives beside the tree.
struct Inputs {
  std::optional<OutsideFile> design;        ///< Stands in for the operator's own designs.
  std::vector<OutsideFile> template_files;  ///< With paths from the template's root.
};

/// Adds the tree's operators with their claims and facts. Throws Error if there are inputs and
/// the tree has more than one operator.
void read_operators(const resolve::Context& context, const Inputs& inputs, Rows& rows);

}  // namespace assay::analyze::conform
