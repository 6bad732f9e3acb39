#pragma once

#include <string>
#include <vector>

#include "config/config.h"
#include "model/tree.h"

namespace assay::resolve {

/// A declared rule that one part of the tree may not include another.
struct Boundary {
  std::string from;
  std::string to;
  std::string reason;
};

/// Those of `layers` and `forbid` whose both sides exist in the tree.
std::vector<Boundary> declared_boundaries(const Tree& tree, const config::Config& config);

}  // namespace assay::resolve
