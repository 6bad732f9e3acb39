#pragma once

#include <memory>
#include <string>

#include "resolve/context.h"

namespace assay::analyze {

struct DocLinks;
struct Registrations;

/// What is resolved, and the results of the passes that others build on.
struct Context : resolve::Context {
  std::shared_ptr<const Registrations> registrations;
  std::shared_ptr<const DocLinks> docs;
  std::string remote;      ///< The URL that submodules' relative URLs start from.
  std::string advisories;  ///< The path given with --advisories.
};

}  // namespace assay::analyze
