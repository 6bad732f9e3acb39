#pragma once

#include <memory>

#include "config/config.h"
#include "model/tree.h"
#include "support/progress.h"
#include "support/workers.h"

namespace assay::resolve {

namespace symbols {
class Entities;
}
struct BuildFacts;
struct IncludeGraph;
struct PythonIndex;
struct SymbolGraph;

/// What the whole-tree passes share. Roles and modules are set before the first one runs.
struct Context {
  const Tree& tree;
  const config::Config& config;
  const Workers& workers;
  Progress& progress;

  std::shared_ptr<const BuildFacts> build;
  std::shared_ptr<const IncludeGraph> includes;
  std::shared_ptr<const PythonIndex> python;
  std::shared_ptr<resolve::symbols::Entities> declarations;
  std::shared_ptr<const SymbolGraph> symbols;
};

}  // namespace assay::resolve
